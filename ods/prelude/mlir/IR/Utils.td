// Small things that the other files share.
#ifndef OPSMITH_UTILS_TD
#define OPSMITH_UTILS_TD

def ins;
def outs;

// Accepted for the sake of specs that were written for C++.
class Deprecated<string reason> { string odsDeprecated = reason; }
class CppDeprecated<string reason> { string odsCppDeprecated = reason; }

class firstCharToUpper<string str> {
  string ret = !if(!empty(str), "", !toupper(!substr(str, 0, 1)) # !substr(str, 1));
}

#endif
