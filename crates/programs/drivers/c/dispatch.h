/* This comes after the user's code, and after QUEENS_DRIVER_CALLS is defined as the calls on offer. */

#undef int

int queens_driver_call(const char* queens_driver_name, const int* queens_driver_n) {
    QUEENS_DRIVER_CALLS
    return 0;
}

void queens_driver_flush(void) {
#if defined(_GLIBCXX_IOSTREAM) || defined(_LIBCPP_IOSTREAM)
    std::cout.flush();
#endif
}
