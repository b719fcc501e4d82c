"""The cards as an Anki package. Every id in it is fixed, so that a second import updates the first."""

import hashlib
import io
import sqlite3
import time
import zipfile
from collections.abc import Mapping
from contextlib import closing
from datetime import UTC, datetime
from itertools import count

import genanki
import orjson

from explorer.course import prose
from explorer.course.catalogue import Course
from explorer.course.hashing import digest
from explorer.store.records import CardVersion
from explorer.store.transaction import Transaction

_MODEL = genanki.Model(
    1_730_412_905,
    "Safe RL Explorer",
    fields=[{"name": "Front"}, {"name": "Back"}],
    templates=[{"name": "Card", "qfmt": "{{Front}}", "afmt": '{{FrontSide}}<hr id="answer">{{Back}}'}],
    css=".card { font: 20px/1.5 system-ui, sans-serif; max-width: 36em; margin: 1.5em auto; padding: 0 1em }",
)


_FIRST_VERSION_TIME = datetime(2020, 1, 1, tzinfo=UTC)
"""Earlier than any edit of a student's, since Anki replaces a note or a note type only with a newer one."""


def update_card_versions(db: Transaction, course: Course, now: datetime) -> dict[str, datetime]:
    """By card, when an export first saw its present text. A card that never changed has the earliest time."""
    db.take_turn("card versions")
    versions = db.card_versions.list_versions(course.id)
    for card in course.cards.values():
        content_hash, old = digest(card.front, card.back, card.lesson), versions.get(card.id)
        if old is None or old.content_hash != content_hash:
            modified_at = now if old else _FIRST_VERSION_TIME
            versions[card.id] = CardVersion(card=card.id, content_hash=content_hash, modified_at=modified_at)
            db.card_versions.set_version(course.id, versions[card.id])
    return {card: version.modified_at for card, version in versions.items()}


def anki_package(course: Course, modified_at: Mapping[str, datetime]) -> bytes:
    """`modified_at` is the result of `update_card_versions`."""
    deck = genanki.Deck((1 << 30) + int(hashlib.sha256(course.id.encode()).hexdigest()[:7], 16), course.title)
    deck.add_model(_MODEL)
    images = set()
    notes: list[tuple[genanki.Note, datetime]] = []
    for card in course.cards.values():
        sides = [prose.parse(side) for side in (card.front, card.back)]
        for image in (
            one for side in sides for block in side for one in block.children or [] if one.type == "image"
        ):
            name = prose.image_name(image)
            images.add(name)
            image.attrs["src"] = _media_name(name)
        fields = [str(prose.render(side, for_anki=True)) for side in sides]
        guid = genanki.guid_for(course.id, card.id)
        note = genanki.Note(_MODEL, fields, tags=[card.lesson], guid=guid, due=len(notes))
        notes.append((note, modified_at[card.id]))
    media = {_media_name(name): course.images[name].read_bytes() for name in images & set(course.images)}
    return _packed(deck, notes, media)


def _media_name(name: str) -> str:
    """Anki keeps all of a user's media in one flat folder."""
    return f"safe-rl-{hashlib.sha256(name.encode()).hexdigest()[:12]}.{name.rpartition('.')[2]}"


def _packed(deck: genanki.Deck, notes: list[tuple[genanki.Note, datetime]], media: dict[str, bytes]) -> bytes:
    """genanki's own writer leaves a temporary file behind on every call."""
    ids, packed = count(int(time.time() * 1000)), io.BytesIO()
    with closing(sqlite3.connect(":memory:")) as collection, zipfile.ZipFile(packed, "w") as archive:
        genanki.Package(deck).write_to_db(collection.cursor(), _FIRST_VERSION_TIME.timestamp(), ids)
        for note, modified_at in notes:
            note.write_to_db(collection.cursor(), modified_at.timestamp(), deck.deck_id, ids)
        collection.commit()
        archive.writestr("collection.anki2", collection.serialize(), zipfile.ZIP_DEFLATED)
        archive.writestr("media", orjson.dumps({str(i): name for i, name in enumerate(media)}))
        for i, content in enumerate(media.values()):
            archive.writestr(str(i), content)
    return packed.getvalue()
