/* Rust's standard library takes its random bytes from this Windows library, which Wine 8 lacks. */

extern unsigned char SystemFunction036(void* buffer, unsigned long length); /* RtlGenRandom */

int ProcessPrng(void* buffer, unsigned long long length) { return SystemFunction036(buffer, (unsigned long)length); }
