from django.db import models
from django.utils.translation import gettext_lazy as _


class Federation(models.Model):
    """The one federation that this installation serves."""

    name = models.CharField(_("name"), max_length=200, blank=True)
    country = models.CharField(
        _("country code"), max_length=3, blank=True, help_text=_("As FIDE writes it, such as BEL.")
    )
    email = models.EmailField(_("contact address"), blank=True)
    logo = models.BinaryField(_("logo"), default=b"")
    logo_type = models.CharField(max_length=32, blank=True, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = _("federation")
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_federation")]

    def __str__(self) -> str:
        return self.name or "Klassement"

    @classmethod
    def load(cls) -> "Federation":
        return cls.objects.defer("logo").first() or cls(id=1)
