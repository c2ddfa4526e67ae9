from django.contrib.auth.views import LogoutView
from django.urls import path, re_path

from ratings.organisers.views import (
    accounts,
    announcements,
    doubts,
    passwords,
    preview,
    reports,
    second_factor,
    typing_in,
    uploading,
)

urlpatterns = [
    path("sign-in/", passwords.SignIn.as_view(), name="sign_in"),
    path("sign-out/", LogoutView.as_view(next_page="sign_in"), name="sign_out"),
    path("upload/", uploading.upload, name="upload"),
    path("upload/reading/<int:pk>/", uploading.progress, name="upload_progress"),
    path("upload/events/<int:pk>/", uploading.events, name="upload_events"),
    path("upload/type/", typing_in.type_in, name="type_in"),
    path("upload/players/", typing_in.offer_players, name="find_players"),
    re_path(
        r"^upload/templates/(?P<kind>games|placings)\.(?P<ending>csv|xlsx)$",
        uploading.blank_table,
        name="blank_results",
    ),
    path("reports/", reports.my_reports, name="my_reports"),
    path("reports/announce/", announcements.announce, name="announce"),
    path("reports/announce/<int:pk>/", announcements.change, name="change_announcement"),
    path("reports/announce/<int:pk>/call-off/", announcements.call_off, name="call_off"),
    path("reports/<int:pk>/", preview.show, name="report"),
    path("reports/<int:pk>/start/", reports.start, name="report_start"),
    path("reports/<int:pk>/details/", reports.details, name="report_details"),
    path("reports/<int:pk>/players/", doubts.doubts, name="report_doubts"),
    path("reports/<int:pk>/findings/", preview.findings, name="report_findings"),
    path("reports/<int:pk>/send/", preview.send, name="report_send"),
    path("reports/<int:pk>/type/", typing_in.retype, name="retype"),
    path("reports/<int:pk>/file/", reports.original_file, name="report_file"),
    path("reports/<int:pk>/withdraw/", reports.withdraw, name="report_withdraw"),
    path("account/", accounts.account, name="account"),
    path("account/ask/", accounts.ask, name="ask_for_account"),
    path("account/first/<signature>/", accounts.first_account, name="first_account"),
    path("account/password/", passwords.ChangePassword.as_view(), name="change_password"),
    path("account/password/forgotten/", passwords.forgotten_password, name="forgotten_password"),
    path(
        "account/password/<uidb64>/<token>/",
        passwords.ChoosePassword.as_view(),
        name="choose_password",
    ),
    path("account/second-factor/", second_factor.second_factor, name="second_factor"),
    path("account/tokens/<int:pk>/revoke/", accounts.revoke_token, name="revoke_token"),
]
