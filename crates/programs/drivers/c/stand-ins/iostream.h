// Stands in for the streams of Turbo C++, which had no namespaces. Names that it lacked stay free.

#include <iomanip>
#include <iostream>

using std::cerr;
using std::cin;
using std::cout;
using std::endl;
using std::flush;
using std::ios;
using std::istream;
using std::ostream;
using std::setfill;
using std::setprecision;
using std::setw;
