#define COMMUTATIVE
include "sound.td"
