_Thread_local int tickets = 100;

int next_ticket(void) { return ++tickets; }
