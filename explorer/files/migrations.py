"""Bring the JSON of an older session up to the newest format, one version at a time."""

import json
from typing import Any

from explorer.files.schema import VERSION
from explorer.models.errors import InputError, quoted

Document = dict[str, Any]


def _from_1(document: Document) -> Document:
    """Version 2 has a title and labs as they were left. A scene's script may be left out."""
    return {"title": "", "left": [], **document}


_MIGRATIONS = {1: _from_1}


def migrated(document: Document) -> Document:
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise InputError(
            f"Its version is {quoted(json.dumps(version))}. "
            f"It must be a plain whole number from 1 to {VERSION}."
        )
    if version > VERSION:
        raise InputError(
            f"It has format version {version}, and this PAC Explorer reads up to {VERSION}. "
            "Install a newer one."
        )
    for older in range(version, VERSION):
        document = {**_MIGRATIONS[older](document), "version": older + 1}
    return document
