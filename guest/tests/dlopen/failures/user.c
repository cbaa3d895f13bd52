extern int gone;
int *pointer = &gone;
