// SQLite in memory and in files, with a rollback journal and with a write-ahead log.
// cc: -- -lsqlite3 -undefined error
// run:
// run: --sanitize
#include "check.h"
#include <pthread.h>
#include <sqlite3.h>
#include <unistd.h>

static sqlite3 *open_database(const char *path) {
    sqlite3 *database;
    CHECK(sqlite3_open(path, &database) == SQLITE_OK);
    return database;
}

static int run(sqlite3 *database, const char *sql) { return sqlite3_exec(database, sql, NULL, NULL, NULL); }

static const char *ask(sqlite3 *database, const char *sql) {
    static char answer[128];
    sqlite3_stmt *statement;
    if (sqlite3_prepare_v2(database, sql, -1, &statement, NULL) || sqlite3_step(statement) != SQLITE_ROW)
        return sqlite3_errmsg(database);
    strlcpy(answer, (const char *)sqlite3_column_text(statement, 0), sizeof answer);
    sqlite3_finalize(statement);
    return answer;
}

static void twice(sqlite3_context *context, int count, sqlite3_value **values) {
    sqlite3_result_int(context, 2 * sqlite3_value_int(values[0]));
}

static void in_memory(void) {
    sqlite3 *database = open_database(":memory:");
    CHECK(!sqlite3_create_function(database, "twice", 1, SQLITE_UTF8, NULL, twice, NULL, NULL));
    CHECK_STRING(ask(database, "select twice(21) || ' ' || sqrt(2.25) || ' ' || date('now')"), "42 1.5 2025-01-01");
    CHECK_STRING(ask(database, "select json_extract('{\"a\":[1,2]}', '$.a[1]')"), "2");
    CHECK_STRING(ask(database, "select * from absent"), "no such table: absent");
    CHECK(sqlite3_close(database) == SQLITE_OK);
}

static void with_a_journal(void) {
    sqlite3 *first = open_database("/tmp/journal.db"), *second = open_database("/tmp/journal.db");
    CHECK(!run(first, "create table cats(name); insert into cats values('Tom'); begin exclusive; delete from cats"));
    CHECK(run(second, "select * from cats") == SQLITE_BUSY);
    CHECK(!run(first, "rollback; vacuum"));
    CHECK_STRING(ask(second, "pragma mmap_size = 1000000"), "1000000");
    CHECK_STRING(ask(second, "select name from cats"), "Tom");
    CHECK(!run(first, "update cats set name = 'Kit'"));
    CHECK_STRING(ask(second, "select name from cats"), "Kit");
    CHECK(!sqlite3_close(first) && !sqlite3_close(second));
}

static void *insert_rows(void *unused) {
    sqlite3 *database = open_database("/tmp/log.db");
    sqlite3_busy_timeout(database, 10000);
    for (int row = 0; row < 5; row++) CHECK(!run(database, "insert into visits values(1)"));
    CHECK(!sqlite3_close(database));
    return NULL;
}

static void with_a_log(void) {
    sqlite3 *database = open_database("/tmp/log.db");
    CHECK_STRING(ask(database, "pragma journal_mode = wal"), "wal");
    CHECK(!run(database, "create table visits(count)") && !access("/tmp/log.db-shm", F_OK));
    pthread_t threads[2];
    for (int index = 0; index < 2; index++) pthread_create(&threads[index], NULL, insert_rows, NULL);
    for (int index = 0; index < 2; index++) pthread_join(threads[index], NULL);
    CHECK(!sqlite3_close(database) && access("/tmp/log.db-wal", F_OK));
    database = open_database("/tmp/log.db");
    CHECK_STRING(ask(database, "select sum(count) from visits"), "10");
    CHECK_STRING(ask(database, "pragma integrity_check"), "ok");
}

int main(void) {
    in_memory();
    with_a_journal();
    with_a_log();
}
