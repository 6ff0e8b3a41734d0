from django.urls import path

from armybuilder.accounts.views import account, passwords, restoring, signing

app_name = "accounts"
urlpatterns = [
    path("accounts/", account.account, name="account"),
    path("accounts/sign-up/", signing.SignUp.as_view(), name="sign-up"),
    path("accounts/sign-in/", signing.SignIn.as_view(), name="sign-in"),
    path("accounts/sign-out/", signing.sign_out, name="sign-out"),
    path("accounts/password/", passwords.ChangePassword.as_view(), name="password"),
    path("accounts/email/", account.change_email, name="email"),
    path("accounts/reset/", passwords.ask_for_reset, name="reset"),
    path("accounts/reset/<uidb64>/<token>/", passwords.ResetPassword.as_view(), name="new-password"),
    path("accounts/download/", account.download, name="download"),
    path("accounts/restore/", restoring.restore, name="restore"),
    path("accounts/delete/", account.delete, name="delete"),
    # The admin's own way out would leave saved sheets in the browser.
    path("admin/logout/", signing.sign_out, name="admin-sign-out"),
]
