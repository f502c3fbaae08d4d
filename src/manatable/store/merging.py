"""Merging the latest binder into a restored backup, so that a restore rewinds play but loses no writing."""

import secrets
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from manatable.store import backups, damage, schema
from manatable.store.errors import Damaged, explained
from manatable.store.migrations import raw

# The first statement fills the gaps that dropping damaged revisions has left.
_MERGE = """
INSERT OR IGNORE INTO later.revisions SELECT old.* FROM main.revisions AS old
    JOIN later.documents ON id = old.document WHERE old.number <= max(revision, rival);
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
    """Migrate a scratch copy to the current format, without backing it up first."""
    with explained(what), closing(schema.connect(path)) as db:
        schema.migrate(db, schema.format_of(db, what))


def carry_binder_over(newest_first: Iterable[Path], restored: Path, spare: Path, what: str) -> None:
    """Merge into `restored` the binder of the first file in `newest_first` whose binder is readable.

    `restored` must be in the current format, and `spare` is a scratch path. Documents keep their latest text. Those
    that `restored` had in use come out of the trash, and a revision that only it holds joins the history. A damaged
    revision is taken from whichever file has it whole, or else left out.
    """
    with explained(what), closing(schema.connect(restored)) as db:
        damage.drop_damaged(db)
        if any(_copy_binder(later, spare, what) for later in newest_first if later.exists()):
            db.execute("ATTACH ? AS later", (str(spare),))
            db.executescript(f"BEGIN; {_MERGE} COMMIT; DETACH later;")
        damage.point_at_what_is_left(db)
        _skip_used_ids(db)


def _copy_binder(source: Path, spare: Path, what: str) -> bool:
    """Copy `source` to `spare` and return whether its binder is readable. Damage elsewhere in it is ignored."""
    spare.unlink(missing_ok=True)
    try:
        backups.copy_campaign(source, spare, what, checking=damage.BINDER_TABLES)
        upgrade(spare, what)
        with explained(what), closing(schema.connect(spare)) as db:
            damage.drop_damaged(db)
    except Damaged:
        return False
    return True


def _skip_used_ids(db: sqlite3.Connection) -> None:
    """Advance the id counter, so that play does not reuse the id of a document made after the backup.

    It leaps by a random amount, because the file that knows how far it had come may be damaged.
    """
    for dice in raw.entities(db, "dice").values():
        raw.put_entity(db, dice | {"named": dice["named"] + 2**32 + secrets.randbelow(2**40)})
