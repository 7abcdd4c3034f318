package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"sync"

	"github.com/gofrs/flock"
	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"woodshed/charts"
)

// DB is the database of laps, replays and the library. Any goroutine may call it,
// and other processes may have it open. Its methods wait for the disk, so the main
// thread calls none. Errors are charts.Problem.
type DB struct {
	path string
	warn func(charts.Problem)

	mutex  sync.RWMutex // held for reading by each transaction, and for writing to change the file
	pool   *sql.DB      // nil until connected
	file   fs.FileInfo  // the file that pool has open
	closed bool
}

// OpenDB opens the database in the folder home, and makes both if they are missing.
// A damaged database is renamed and a new one begun, now or whenever the damage is
// met; warn is then told, on the goroutine that met it. One from a newer Woodshed
// is refused and left as it is.
func OpenDB(home string, warn func(charts.Problem)) (*DB, error) {
	path, err := filepath.Abs(filepath.Join(home, "history.db"))
	db := &DB{path: path, warn: warn}
	if err == nil {
		err = db.reconnect(nil, false)
	}
	if err != nil {
		return nil, db.problem(err)
	}
	return db, nil
}

// Close waits for the transactions in hand, and closes the database.
func (db *DB) Close() error {
	db.mutex.Lock()
	defer db.mutex.Unlock()
	db.closed = true
	return db.problem(db.disconnect())
}

// read runs query on one snapshot. It runs it again if the file had to be replaced.
func (db *DB) read(query func(*sql.Tx) error) error { return db.transact(true, query) }

// write runs change as read does. All of it is on the disk when write returns, or none.
func (db *DB) write(change func(*sql.Tx) error) error { return db.transact(false, change) }

// errReplaced says that the file at the database's path is not the one that is open.
var errReplaced = errors.New("the file was replaced")

func (db *DB) transact(readOnly bool, work func(*sql.Tx) error) error {
	pool, err := db.try(readOnly, work)
	if damaged(err) || errors.Is(err, errReplaced) {
		if err = db.reconnect(pool, damaged(err)); err == nil {
			_, err = db.try(readOnly, work)
		}
	}
	return db.problem(err)
}

func (db *DB) try(readOnly bool, work func(*sql.Tx) error) (*sql.DB, error) {
	db.mutex.RLock()
	defer db.mutex.RUnlock()
	if db.pool == nil || db.replaced() {
		return db.pool, errReplaced
	}
	return db.pool, inTransaction(db.pool, readOnly, work)
}

func inTransaction(pool *sql.DB, readOnly bool, work func(*sql.Tx) error) error {
	tx, err := pool.BeginTx(context.Background(), &sql.TxOptions{ReadOnly: readOnly})
	if err != nil {
		return err
	}
	if err := work(tx); err != nil {
		_ = tx.Rollback() // SQLite has already rolled back after some errors, and then this fails.
		return err
	}
	return tx.Commit()
}

// replaced reports whether another window has set the open file aside.
func (db *DB) replaced() bool {
	now, err := os.Stat(db.path)
	return err != nil || !os.SameFile(now, db.file)
}

// reconnect replaces the pool that failed, unless another goroutine already has.
// A lock file keeps two processes from migrating or setting aside at once.
func (db *DB) reconnect(failed *sql.DB, isDamaged bool) (err error) {
	db.mutex.Lock()
	defer db.mutex.Unlock()
	if db.closed {
		return fs.ErrClosed
	} else if db.pool != failed {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(db.path), 0o755); err != nil {
		return err
	}
	lock := flock.New(db.path + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()
	if !isDamaged || db.replaced() {
		if err := db.connect(); !damaged(err) {
			return err
		}
	}
	if err := db.setAside(); err != nil {
		return err
	}
	return db.connect()
}

func (db *DB) connect() error {
	_ = db.disconnect() // The former file is gone or damaged, so a failure to close it loses nothing.
	source := url.URL{Scheme: "file", OmitHost: true, Path: filepath.ToSlash(db.path), RawQuery: url.Values{
		"_txlock": {"immediate"},
		"_pragma": {"busy_timeout(15000)", "foreign_keys(1)", "synchronous(full)"},
	}.Encode()}
	pool, err := sql.Open("sqlite", source.String())
	if err != nil {
		return err
	}
	if err = db.prepare(pool); err == nil {
		db.file, err = os.Stat(db.path)
	}
	if err != nil {
		return errors.Join(err, pool.Close())
	}
	db.pool = pool
	return nil
}

func (db *DB) disconnect() error {
	pool := db.pool
	if db.pool = nil; pool == nil {
		return nil
	}
	return pool.Close()
}

// errDamaged is damage that a check found before SQLite stumbled on it.
var errDamaged = errors.New("the database is damaged")

func damaged(err error) bool {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		code := failure.Code() & 0xff // without its extended part
		return code == codes.SQLITE_CORRUPT || code == codes.SQLITE_NOTADB
	}
	return errors.Is(err, errDamaged)
}

// setAside renames the database, with its log, to a name that no file has.
func (db *DB) setAside() error {
	_ = db.disconnect() // Closing a damaged file may fail, and it is closed all the same.
	var aside string
	for n := 1; ; n++ {
		aside = filepath.Join(filepath.Dir(db.path), fmt.Sprintf("history-damaged-%d.db", n))
		if _, err := os.Lstat(aside); err != nil {
			break
		}
	}
	for _, suffix := range []string{"", "-wal", "-shm"} {
		if err := os.Rename(db.path+suffix, aside+suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("it is damaged, and cannot be set aside; close any other Woodshed window: %w", err)
		}
	}
	db.warn(charts.Problem{File: db.path, Message: fmt.Sprintf("the history was damaged, so a new one has begun; the old one is kept as %s", filepath.Base(aside))})
	return nil
}

func (db *DB) problem(err error) error {
	if err == nil {
		return nil
	}
	return charts.Problem{File: db.path, Message: "the history cannot be used: " + err.Error()}
}

// eachRow runs a query, and calls row with each result in turn.
func eachRow(tx *sql.Tx, row func(*sql.Rows) error, query string, args ...any) error {
	rows, err := tx.Query(query, args...)
	if err != nil {
		return err
	}
	for err == nil && rows.Next() {
		err = row(rows)
	}
	return errors.Join(err, rows.Err(), rows.Close())
}

// allRows runs a query, and returns a T for each result. The fields of a T are
// where its columns go.
func allRows[T any](tx *sql.Tx, fields func(*T) []any, query string, args ...any) ([]T, error) {
	var all []T
	err := eachRow(tx, func(rows *sql.Rows) error {
		var row T
		err := rows.Scan(fields(&row)...)
		all = append(all, row)
		return err
	}, query, args...)
	return all, err
}
