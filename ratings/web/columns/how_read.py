"""What a preview says about how its file was read. `web/_how_read.html` shows it."""

from dataclasses import dataclass

from django.conf import settings

from ratings.base.layouts import AS_REMEMBERED
from ratings.base.models import Upload, UploadLayout
from ratings.formats.columns.files import table_grids
from ratings.formats.parsing.encodings import EncodingUsed, encoding_used
from ratings.formats.parsing.table_layout import TableLayout
from ratings.web.columns.form import Choices, encoding_choices
from ratings.words import Message


@dataclass
class HowRead:
    address: str
    """Where `columns_page` serves this upload."""
    is_table: bool
    remark: Message | None
    encoding: EncodingUsed | None

    @property
    def encodings(self) -> Choices:
        return encoding_choices(self.encoding) if self.encoding else []


def how_read(upload_id: int, address: str, is_table: bool | None = None) -> HowRead | None:
    """Describe the reading, or return None if the file is gone. Give `is_table` if it is known."""
    upload = Upload.objects.defer("content").filter(pk=upload_id, erased=False).first()
    if upload is None:
        return None
    stored = UploadLayout.objects.filter(upload=upload_id).first() or UploadLayout()
    chosen = TableLayout.from_json(stored.layout).encoding
    encoding = None if stored.in_unicode else encoding_used(upload.read(), chosen)
    if is_table is None:
        is_table = bool(table_grids(upload.read(), settings.UPLOAD_LIMITS, chosen))
    remark = AS_REMEMBERED if stored.remembered else None
    return HowRead(address, is_table, remark, encoding if encoding and encoding.accented else None)
