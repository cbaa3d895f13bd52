// The jobs of the growth benchmark give the right results, at a size past which indexes and kept text take over.
#include "../../../benches/jobs.m"
