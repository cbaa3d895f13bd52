int in_base;
const char *who(void) { return "base"; }
