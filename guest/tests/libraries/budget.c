// A call into a library counts as one, with all the host functions that it calls.
// cc: -- -lz -lsqlite3
// link: chained
// run: --budget 300
#include "check.h"
#include <sqlite3.h>
#include <zlib.h>

int main(void) {
    static Bytef plain[1 << 20], packed[1 << 12];
    uLongf len = sizeof packed;
    CHECK(compress(packed, &len, plain, sizeof plain) == Z_OK);
    sqlite3 *database;
    CHECK(!sqlite3_open("/tmp/budget.db", &database));
    CHECK(!sqlite3_exec(database, "create table t(a); insert into t values(1), (2); select * from t", 0, 0, 0));
}
