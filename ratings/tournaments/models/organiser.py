from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from ratings.players.models import Club


class Organiser(models.Model):
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        related_name="organiser",
        verbose_name=_("account"),
    )
    club = models.ForeignKey(
        Club,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="organisers",
        verbose_name=_("club"),
    )
    approved = models.BooleanField(_("approved"), default=False)
    trusted = models.BooleanField(
        _("trusted"), default=False, help_text=_("Clean reports are accepted without review.")
    )
    language = models.CharField(_("language of mails"), max_length=8, blank=True)
    note = models.TextField(_("what they organise"), blank=True, db_default="", default="")
    """What they wrote when they asked for the account."""

    class Meta:
        verbose_name = _("organiser")
        verbose_name_plural = _("organisers")

    def __str__(self) -> str:
        return self.user.get_full_name() or self.user.get_username()
