-- A dump of a file of schema version 1, which every later release must open. Each token is its player's name,
-- and the table is dated far ahead, so that it never expires.
PRAGMA application_id = 1212960066;
PRAGMA user_version = 1;
CREATE TABLE tables (
        code TEXT PRIMARY KEY, game TEXT NOT NULL, rules TEXT NOT NULL, solo INTEGER NOT NULL, start TEXT NOT NULL,
        active_at INTEGER NOT NULL);
INSERT INTO "tables" VALUES('V1V1V1','star3','--long',0,'1/2/3/4/xxxx5yyyy/xxx6yyy/xx7yy/x8y/9/10/11/12/13/oooo/ooo/oo/o o',32503680000);
CREATE TABLE chat (
        code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE, number INTEGER NOT NULL,
        seat INTEGER NOT NULL, text TEXT NOT NULL, PRIMARY KEY (code, number)) WITHOUT ROWID;
INSERT INTO "chat" VALUES('V1V1V1',0,0,'hello');
CREATE TABLE moves (
        code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE, ply INTEGER NOT NULL,
        move TEXT NOT NULL, PRIMARY KEY (code, ply)) WITHOUT ROWID;
INSERT INTO "moves" VALUES('V1V1V1',0,'N10-M9');
INSERT INTO "moves" VALUES('V1V1V1',1,'G3-I5');
CREATE TABLE seats (
        code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE, seat INTEGER NOT NULL,
        name TEXT, token_digest BLOB, computer TEXT, PRIMARY KEY (code, seat)) WITHOUT ROWID;
INSERT INTO "seats" VALUES('V1V1V1',0,'north',X'DC365E79D41CFAE1C3C0D969319AE62165B81B1815A86C32BBC6C64CBDF2311B',NULL);
INSERT INTO "seats" VALUES('V1V1V1',1,NULL,NULL,'{"name":"hard","base":"level","distance":"manhattan","candidates":12,"slip":0.0,"pool":4,"endgame":true,"jumps":true,"rungs":0,"hold":0,"hold_turns":null}');
INSERT INTO "seats" VALUES('V1V1V1',2,'south',X'2DAA8D4A05DFC643ABB44C5D5966430CA30C976E437E0F786DE55FFC864B9A98',NULL);
