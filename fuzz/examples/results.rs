//! Benchmark results. Those that are accepted are written and read back the same, as a saved file and as the
//! JSON of `bench`. Every report on them is harmless, each chart is well-formed XML, and the CSV has a row
//! for each cell. After a form feed comes a second run, which is compared with the first.

#![no_main]

use queens_fuzz::{assert_fit_to_show, assert_harmless};
use queens_harness::bench::{Baseline, Results, store};
use queens_report::{ReportPage, Sheet};

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    queens_fuzz::mutate_values(data, size, most, seed)
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let read = |text| store::read(text).map_err(|error| assert_fit_to_show(&error.to_string())).ok();
    let runs: Vec<(String, Results)> = data
        .splitn(2, |&byte| byte == b'\x0c')
        .filter_map(read)
        .map(|run| (run.created.clone(), run))
        .collect();
    let (Some((_, first)), Some((_, results))) = (runs.first(), runs.last()) else { return };
    let sheet = Sheet::new(results, Some(Baseline { results: first, threshold: 0.1 }));
    let written = |write: &dyn Fn(&mut Vec<u8>) -> std::io::Result<()>| {
        let mut out: Vec<u8> = Vec::new();
        write(&mut out).unwrap();
        String::from_utf8(out).unwrap()
    };

    for json in [serde_json::to_string(results).unwrap(), written(&|out| sheet.write_json(out))] {
        assert_eq!(store::read(json.as_bytes()).unwrap(), *results);
    }

    let overview = written(&|out| sheet.write_overview(0, out));
    assert_harmless(&overview);
    assert!(overview.lines().count() <= 40, "{overview}");
    assert_harmless(&written(&|out| sheet.write_text(out)));
    assert_harmless(&written(&|out| sheet.write_markdown(out)));
    let csv = written(&|out| sheet.write_csv(out));
    assert_harmless(&csv);
    let rows = csv::Reader::from_reader(csv.as_bytes()).into_records().map(Result::unwrap);
    assert_eq!(rows.count(), results.cells.len());

    let page = ReportPage::new(&runs, 0.1);
    assert_harmless(&page.to_string());
    for figure in page.figures().flatten() {
        let svg = figure.svg();
        let chart = roxmltree::Document::parse(&svg).unwrap();
        for path in chart.descendants().filter_map(|node| node.attribute("d")) {
            assert!(!path.contains("NaN") && !path.contains("inf"), "{path}");
        }
    }
});
