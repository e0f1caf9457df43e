/* Plumbline: gravity that points anywhere, and ropes that behave like rope. Start at world.h. */
#ifndef PLUMB_PLUMB_H
#define PLUMB_PLUMB_H

#include "plumb/anchor.h"
#include "plumb/body.h"
#include "plumb/camera.h"
#include "plumb/character.h"
#include "plumb/event.h"
#include "plumb/gravity.h"
#include "plumb/rope.h"
#include "plumb/state.h"
#include "plumb/tube.h"
#include "plumb/world.h"

#endif
