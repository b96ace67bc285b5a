//! Bytes as text. Every file and every program's output is decoded here.

use std::io::{self, ErrorKind, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use eolify::{IoExt, LF};

/// `source` as valid UTF-8, with `\n` for every kind of line end. It is UTF-8, or what its byte-order mark says.
pub fn decoded(source: impl Read) -> impl Read {
    let utf8 = Some(encoding_rs::UTF_8);
    LF::wrap_reader(DecodeReaderBytesBuilder::new().encoding(utf8).bom_override(true).build(source))
}

/// `bytes`, [`decoded`].
pub fn text_of(bytes: &[u8]) -> String {
    // All that is decoded in a browser is UTF-8, and the tables of the other encodings are a tenth of a download.
    #[cfg(target_family = "wasm")]
    let text = io::read_to_string(LF::wrap_reader(String::from_utf8_lossy(bytes).as_bytes()));
    #[cfg(not(target_family = "wasm"))]
    let text = io::read_to_string(decoded(bytes));
    text.expect("bytes in memory can always be read")
}

/// All of `source`, [`decoded`]. More than `most_bytes` is an error of the kind [`ErrorKind::FileTooLarge`].
pub fn read_text(source: impl Read, most_bytes: u64) -> io::Result<String> {
    let mut source = source.take(most_bytes.saturating_add(1));
    let mut text = io::read_to_string(decoded(&mut source))?;
    if source.limit() == 0 {
        let message = format!("it is longer than {} MiB", most_bytes >> 20);
        return Err(io::Error::new(ErrorKind::FileTooLarge, message));
    }
    text.shrink_to_fit();
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_may_reach_its_limit_but_not_pass_it() {
        assert_eq!(read_text(&b"a\r\nb"[..], 4).unwrap(), "a\nb");
        assert_eq!(read_text(io::repeat(b'a'), 4).unwrap_err().kind(), ErrorKind::FileTooLarge);
    }

    #[test]
    fn marks_and_line_ends_make_no_difference() {
        let utf16: Vec<u8> = "\u{feff}♛\r\n.\r".encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [&utf16[..], "\u{feff}♛\r.\n".as_bytes()] {
            assert_eq!(text_of(bytes), "♛\n.\n");
        }
        assert_eq!(text_of(b"caf\xe9"), "caf\u{fffd}");
    }
}
