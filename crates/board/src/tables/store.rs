//! The SQLite file. Every method that returns `Ok` has reached the disk.

use std::error::Error;
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, SystemTime};

use rusqlite::{Connection, ErrorCode, Row, params};

use super::table::{Remark, Sitter, Table};
use crate::line::LineText;
use crate::refusal::Refusal;
use crate::view::Ending;

/// "HLMB", which tells this file from another program's.
const APPLICATION_ID: i32 = 0x484c_4d42;
/// Each takes the schema from the version of its place to the next.
const MIGRATIONS: [&str; 2] = [TO_VERSION_1, TO_VERSION_2];
const TO_VERSION_1: &str = "
    CREATE TABLE tables (
        code TEXT PRIMARY KEY, game TEXT NOT NULL, rules TEXT NOT NULL, solo INTEGER NOT NULL, start TEXT NOT NULL,
        active_at INTEGER NOT NULL);
    CREATE TABLE seats (
        code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE, seat INTEGER NOT NULL,
        name TEXT, token_digest BLOB, computer TEXT, PRIMARY KEY (code, seat)) WITHOUT ROWID;
    CREATE TABLE moves (
        code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE, ply INTEGER NOT NULL,
        move TEXT NOT NULL, PRIMARY KEY (code, ply)) WITHOUT ROWID;
    CREATE TABLE chat (
        code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE, number INTEGER NOT NULL,
        seat INTEGER NOT NULL, text TEXT NOT NULL, PRIMARY KEY (code, number)) WITHOUT ROWID;";
const TO_VERSION_2: &str = "
    ALTER TABLE tables ADD COLUMN verdict TEXT;
    ALTER TABLE tables ADD COLUMN rematch TEXT;
    ALTER TABLE chat ADD COLUMN id TEXT;
    ALTER TABLE chat ADD COLUMN name TEXT;";

pub(super) type LoadError = Box<dyn Error>;

pub(super) struct Store(Mutex<Connection>);

/// Seconds since 1970.
pub(super) fn now() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs() as i64)
}

impl Store {
    /// Opens the file for this server alone, and reads every table with its code.
    pub(super) fn open(path: &Path) -> Result<(Store, Vec<(String, Table)>), LoadError> {
        let connection = Connection::open(path)?;
        connection.busy_timeout(Duration::ZERO)?;
        match connection.execute_batch("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE") {
            Err(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) => {
                Err("another board is using it")?
            }
            other => other?,
        }
        let number = |query| connection.query_row(query, [], |row| row.get::<_, i32>(0));
        let latest = MIGRATIONS.len() as i32;
        let version = match (number("PRAGMA application_id")?, number("PRAGMA user_version")?) {
            (APPLICATION_ID, known) if (1..=latest).contains(&known) => known,
            (APPLICATION_ID, other) => {
                Err(format!("its schema has version {other}, and this release reads up to {latest}"))?
            }
            (0, 0) if number("SELECT count(*) FROM sqlite_schema")? == 0 => 0,
            _ => Err("it is another program's database")?,
        };
        for (next, migration) in (1..).zip(MIGRATIONS).skip(version as usize) {
            let marks = format!("PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {next}");
            connection.execute_batch(&format!("{migration} {marks}"))?;
        }
        let codes = rows(&connection, "SELECT code FROM tables", [], |row| Ok(row.get::<_, String>(0)?))?;
        let with_table = |code: String| match load(&connection, &code) {
            Ok(table) => Ok((code, table)),
            Err(cause) => Err(format!("table {code}: {cause}")),
        };
        let tables = codes.into_iter().map(with_table).collect::<Result<_, _>>()?;
        // Only now is the file known to be usable, and a refused one is left as it was.
        connection
            .execute_batch("COMMIT; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")?;
        Ok((Store(Mutex::new(connection)), tables))
    }

    /// The tables of a file that a server may be using, or that is of an earlier version.
    pub(super) fn read_copy(path: &Path) -> Result<Vec<(String, Table)>, LoadError> {
        let folder = tempfile::tempdir()?;
        let copy = folder.path().join("copy");
        let log_of = |file: &Path| std::path::PathBuf::from(format!("{}-wal", file.display()));
        // The log goes first: if it is folded into the file meanwhile, the file's copy has all of it.
        if log_of(path).exists() {
            std::fs::write(log_of(&copy), std::fs::read(log_of(path))?)?;
        }
        std::fs::write(&copy, std::fs::read(path)?)?;
        Ok(Store::open(&copy)?.1)
    }

    pub(super) fn add_table(&self, code: &str, table: &Table) -> Result<(), Refusal> {
        let LineText { game, rules, solo, start, .. } = table.line.text();
        self.change(code, |file| {
            file.execute(
                "INSERT INTO tables VALUES (?, ?, ?, ?, ?, 0, NULL, NULL)",
                params![code, game, rules, solo, start],
            )?;
            (0..).zip(&table.sitters).try_for_each(|(seat, sitter)| write_seat(file, code, seat, sitter))?;
            (0..).zip(&table.line.routes).try_for_each(|(ply, route)| write_move(file, code, ply, route))
        })
    }

    /// What the seat's last holder said stays under that name.
    pub(super) fn set_seat(&self, code: &str, seat: usize, sitter: &Sitter) -> Result<(), Refusal> {
        let sign = "UPDATE chat SET name = (SELECT name FROM seats WHERE code = ?1 AND seat = ?2)
                    WHERE code = ?1 AND seat = ?2 AND name IS NULL";
        self.change(code, |file| {
            file.execute(sign, params![code, seat as i64])?;
            write_seat(file, code, seat, sitter)
        })
    }

    pub(super) fn set_verdict(&self, code: &str, verdict: &Ending) -> Result<(), Refusal> {
        self.execute(code, "UPDATE tables SET verdict = ?2 WHERE code = ?1", serde_json::to_string(verdict)?)
    }

    pub(super) fn set_rematch(&self, code: &str, next: &str) -> Result<(), Refusal> {
        self.execute(code, "UPDATE tables SET rematch = ?2 WHERE code = ?1", next)
    }

    pub(super) fn take_back(&self, code: &str, to_ply: usize) -> Result<(), Refusal> {
        self.execute(code, "DELETE FROM moves WHERE code = ?1 AND ply >= ?2", to_ply as i64)
    }

    fn execute(&self, code: &str, statement: &str, value: impl rusqlite::ToSql) -> Result<(), Refusal> {
        self.change(code, |file| Ok(file.execute(statement, params![code, value]).map(drop)?))
    }

    pub(super) fn add_move(&self, code: &str, ply: usize, route: &str) -> Result<(), Refusal> {
        self.change(code, |file| write_move(file, code, ply, route))
    }

    pub(super) fn add_remark(
        &self,
        code: &str,
        number: usize,
        Remark { seat, text, id, .. }: &Remark,
    ) -> Result<(), Refusal> {
        self.change(code, |file| {
            file.execute(
                "INSERT INTO chat VALUES (?, ?, ?, ?, ?, NULL)",
                params![code, number as i64, *seat as i64, text, id],
            )?;
            Ok(())
        })
    }

    /// Deletes the tables that have not changed since a time, and returns their codes.
    pub(super) fn delete_idle(&self, since: i64) -> Result<Vec<String>, Refusal> {
        let query = "DELETE FROM tables WHERE active_at < ? RETURNING code";
        rows(&*self.0.lock()?, query, [since], |row| Ok(row.get(0)?)).map_err(Refusal::failure)
    }

    /// One transaction, which also marks the table as active.
    fn change(&self, code: &str, write: impl FnOnce(&Connection) -> Result<(), Refusal>) -> Result<(), Refusal> {
        let mut connection = self.0.lock()?;
        let transaction = connection.transaction()?;
        write(&transaction)?;
        transaction.prepare_cached("UPDATE tables SET active_at = ? WHERE code = ?")?.execute(params![now(), code])?;
        Ok(transaction.commit()?)
    }
}

fn write_seat(file: &Connection, code: &str, seat: usize, sitter: &Sitter) -> Result<(), Refusal> {
    let (name, digest, computer) = match sitter {
        Sitter::Open => (None, None, None),
        Sitter::Person { name, token_digest } => (Some(name), Some(token_digest), None),
        Sitter::Computer(spec) => (None, None, Some(serde_json::to_string(spec)?)),
    };
    file.execute("REPLACE INTO seats VALUES (?, ?, ?, ?, ?)", params![code, seat as i64, name, digest, computer])?;
    Ok(())
}

fn write_move(file: &Connection, code: &str, ply: usize, route: &str) -> Result<(), Refusal> {
    file.prepare_cached("INSERT INTO moves VALUES (?, ?, ?)")?.execute(params![code, ply as i64, route])?;
    Ok(())
}

fn load(file: &Connection, code: &str) -> Result<Table, LoadError> {
    let moves =
        rows(file, "SELECT move FROM moves WHERE code = ? ORDER BY ply", [code], |row| Ok(row.get::<_, String>(0)?))?;
    let text = file.query_row("SELECT game, rules, solo, start FROM tables WHERE code = ?", [code], |row| {
        Ok(LineText {
            game: row.get(0)?,
            rules: row.get(1)?,
            solo: row.get(2)?,
            start: row.get(3)?,
            moves: moves.join(" "),
        })
    })?;
    let sitters =
        rows(file, "SELECT name, token_digest, computer FROM seats WHERE code = ? ORDER BY seat", [code], |row| {
            Ok(match (row.get(0)?, row.get::<_, Option<String>>(2)?) {
                (Some(name), _) => Sitter::Person { name, token_digest: row.get(1)? },
                (None, Some(spec)) => Sitter::Computer(serde_json::from_str(&spec)?),
                (None, None) => Sitter::Open,
            })
        })?;
    let chat = rows(file, "SELECT seat, text, id, name FROM chat WHERE code = ? ORDER BY number", [code], |row| {
        Ok(Remark { seat: row.get::<_, u8>(0)?.into(), text: row.get(1)?, id: row.get(2)?, name: row.get(3)? })
    })?;
    let line = text.replay()?;
    if sitters.len() != line.game.seats().len() {
        Err("its seats are not those of its game")?;
    }
    let (verdict, rematch): (Option<String>, _) =
        file.query_row("SELECT verdict, rematch FROM tables WHERE code = ?", [code], |row| row.try_into())?;
    Ok(Table { line, sitters, chat, verdict: verdict.as_deref().map(serde_json::from_str).transpose()?, rematch })
}

fn rows<T>(
    file: &Connection,
    query: &str,
    values: impl rusqlite::Params,
    read: impl FnMut(&Row) -> Result<T, LoadError>,
) -> Result<Vec<T>, LoadError> {
    file.prepare_cached(query)?.query_and_then(values, read)?.collect()
}
