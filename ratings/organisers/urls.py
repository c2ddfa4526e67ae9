from django.contrib.auth.views import LogoutView
from django.urls import path

from ratings.organisers.views import accounts, passwords, second_factor

urlpatterns = [
    path("sign-in/", passwords.SignIn.as_view(), name="sign_in"),
    path("sign-out/", LogoutView.as_view(next_page="sign_in"), name="sign_out"),
    path("upload/", accounts.account, name="upload"),
    path("reports/", accounts.account, name="my_reports"),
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
