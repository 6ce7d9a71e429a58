/*===- Control.h - Force or forbid the rewrite per function -------*- C -*-===*\
|*
|* Put one of these before a function definition, in C or C++:
|*
|*   PERFECT_SWITCH_FORCE   rewrite whatever is legal, whatever it costs
|*   PERFECT_SWITCH_FORBID  leave the function's switches and chains alone
|*
|* They have no effect without the plugin.
|*
\*===----------------------------------------------------------------------===*/

#ifndef PERFECTSWITCH_CONTROL_H
#define PERFECTSWITCH_CONTROL_H

#if defined(__clang__)
#define PERFECT_SWITCH_FORCE __attribute__((annotate("perfect-switch=force")))
#define PERFECT_SWITCH_FORBID __attribute__((annotate("perfect-switch=forbid")))
#else
#define PERFECT_SWITCH_FORCE
#define PERFECT_SWITCH_FORBID
#endif

#endif
