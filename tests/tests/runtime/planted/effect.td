#define EFFECT
include "sound.td"
