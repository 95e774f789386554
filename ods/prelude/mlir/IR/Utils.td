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

// `lower_bound` as `LowerBound`.
class snakeCaseToCamelCase<string str> {
  string ret = !interleave(!foreach(i, !range(!size(str)), !cond(
      !eq(!substr(str, i, 1), "_") : "",
      !eq(!substr("_" # str, i, 1), "_") : !toupper(!substr(str, i, 1)),
      true : !substr(str, i, 1))), "");
}
// The same for the first underscore alone.
class _snakeCaseHelper<string str> {
  int idx = !find(str, "_");
  string ret = !substr(str, 0, !if(!lt(idx, 0), !size(str), idx)) #
      !if(!lt(idx, 0), "", firstCharToUpper<!substr(str, !add(idx, 1))>.ret);
}

// A parameter of a builder or a method. Rust has no default arguments, so a native spec cannot give `value`.
class CArg<string ty, string value = ""> {
  string type = ty;
  string defaultValue = value;
}

// A piece of text for a `CPred`.
class StrFunc<string r> { string result = r; }

#endif
