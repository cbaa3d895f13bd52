// Bound by flat look-up, to an image that this one does not link.
extern int base;
int read_base(void) { return base; }
