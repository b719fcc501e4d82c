"""When each card's text last changed, as far as this database has seen."""

from sqlalchemy import select

from explorer.store.records import CardVersion
from explorer.store.schema import card_versions
from explorer.store.tables import Tables


class CardVersions(Tables):
    def list_versions(self, course_id: str) -> dict[str, CardVersion]:
        """By card."""
        versions = self._records(CardVersion, select(card_versions).filter_by(course=course_id))
        return {version.card: version for version in versions}

    def set_version(self, course_id: str, version: CardVersion) -> None:
        self._put(card_versions, version.model_dump(exclude={"card"}), course=course_id, card=version.card)
