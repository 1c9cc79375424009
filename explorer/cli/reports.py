"""The listing, as a report."""

from explorer.api import listing
from explorer.cli.output import Report, report_of


def catalogue() -> Report:
    return report_of(listing.catalogue())
