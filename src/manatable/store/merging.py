"""Restoring a backup takes play back, and takes away nothing that was written since."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

import msgspec

from manatable.store import backups, schema
from manatable.store.errors import Damaged, explained

_MERGE = """
CREATE TEMP TABLE lost AS SELECT * FROM main.revisions AS old
    WHERE document IN (SELECT id FROM later.documents)
    AND body IS NOT (SELECT body FROM later.revisions WHERE document = old.document AND number = old.number)
    AND body NOT IN (SELECT body FROM later.revisions WHERE document = old.document);
CREATE TEMP TABLE in_use AS SELECT id FROM main.documents WHERE NOT trashed;
DELETE FROM main.revisions WHERE document IN (SELECT id FROM later.documents);
INSERT INTO main.revisions SELECT * FROM later.revisions;
INSERT INTO main.revisions
    SELECT document, number + (SELECT max(number) FROM later.revisions WHERE document = lost.document),
        at, seat, title, draft, 1, writer, serial, body
    FROM lost;
INSERT OR REPLACE INTO main.documents SELECT * FROM later.documents;
UPDATE main.documents SET trashed = 0 WHERE id IN in_use;
INSERT OR REPLACE INTO main.document_cards SELECT * FROM later.document_cards;
INSERT OR IGNORE INTO main.assets SELECT * FROM later.assets;
"""


def upgrade(path: Path, what: str) -> None:
    """For a copy in scratch, which needs no backup of its own."""
    with explained(what), closing(schema.connect(path)) as db:
        schema.migrate(db, schema.format_of(db, what))


def carry_binder_over(newest_first: Iterable[Path], restored: Path, spare: Path, what: str) -> None:
    """Give the upgraded file `restored` the binder of the first of the others that is sound. `spare` is scratch.

    Documents keep their latest text. Those that `restored` had in use come out of the trash, and a revision that only
    it holds joins the history.
    """
    for later in filter(Path.exists, newest_first):
        spare.unlink(missing_ok=True)
        with suppress(Damaged):
            backups.copy_campaign(later, spare, what)
            upgrade(spare, what)
            with explained(what), closing(schema.connect(restored)) as db:
                db.execute("ATTACH ? AS later", (str(spare),))
                with db:
                    db.executescript(f"BEGIN; {_MERGE}")
                    _skip_used_ids(db)
            return


def _skip_used_ids(db: sqlite3.Connection) -> None:
    """A document may have an id that play gave out after the backup, which play must not give out again."""
    query = "SELECT old.data, new.data FROM main.entities old JOIN later.entities new USING (kind) WHERE kind = 'dice'"
    for row in db.execute(query).fetchall():
        old, new = map(msgspec.json.decode, row)
        old["named"] = max(old["named"], new["named"])
        db.execute("UPDATE main.entities SET data = ? WHERE kind = 'dice'", (msgspec.json.encode(old),))
