"""Joining, signing in and out, one-time links, and one's own account."""

import re

from pydantic import BaseModel

from explorer.classroom import joining, links, sessions
from explorer.errors import InputError
from explorer.ui.requests import Reply, Request, json_reply

_OWN_ADDRESS = re.compile(r"[a-z]+(/[\w-]+)*", re.ASCII)


class _Credentials(BaseModel):
    name: str = ""
    password: str
    stay: bool = False


class _SignIn(_Credentials):
    account: int | None = None
    next: str = ""


class _Code(BaseModel):
    code: str


class _NewPassword(BaseModel):
    old: str
    password: str


def entrance(request: Request) -> Reply:
    return request.page("classroom/entrance", next=request.query.get("next", ""))


def sign_in(request: Request) -> Reply:
    sent = request.payload(_SignIn)
    try:
        request.new_pass = sessions.sign_in(
            request.caller,
            sent.name,
            sent.password,
            stay=sent.stay,
            familiar=request.familiar,
            chosen=sent.account,
        )
    except sessions.SeveralAccounts as error:
        return request.fragment("classroom/accounts", error=error)
    return request.go(sent.next if _OWN_ADDRESS.fullmatch(sent.next) else "class")


def sign_out(request: Request) -> Reply:
    sessions.sign_out(request.caller)
    request.signs_out = True
    return json_reply({"go": "class", "forget": True})


def to_entrance(request: Request) -> Reply:
    return request.go("sign-in")


def find_class(request: Request) -> Reply:
    with request.site.store.transaction(writes=False) as db:
        return request.go(f"join/{joining.class_with_code(db, request.payload(_Code).code).code}")


def join_page(request: Request, code: str) -> Reply:
    account = request.account()
    with request.site.store.transaction(writes=False) as db:
        own = account and account.class_id and db.classes.get(account.class_id)
        if own and own.code == joining.read_code(code):
            return request.go("class")
        try:
            class_ = joining.class_with_code(db, code)
        except InputError as error:
            context: dict[str, object] = {"refusal": str(error), "code": code[:20]}
        else:
            context = {"joining": class_, "claim_with": joining.what_to_type(db, class_)}
    return request.page("classroom/entrance", **context)


def join(request: Request, code: str) -> Reply:
    sent = request.payload(_Credentials)
    request.new_pass = joining.join(request.caller, code, sent.name, sent.password, stay=sent.stay)
    return request.go("class")


def welcome_page(request: Request, token: str) -> Reply:
    with request.site.store.transaction(writes=False) as db:
        offer = links.offer(db, token, request.now)
    return request.page("classroom/welcome", offer=offer)


def accept(request: Request, token: str) -> Reply:
    sent = request.payload(_Credentials)
    request.new_pass = links.accept(request.caller, token, sent.name, sent.password, stay=sent.stay)
    return request.go("class")


def accept_as_instructor(request: Request, token: str) -> Reply:
    with request.caller.instructing(writes=True) as me:
        return request.go(f"class/{links.accept_as_instructor(me, token).id}")


def account_page(request: Request, news: str = "") -> Reply:
    with request.caller.signed_in():
        pass
    return request.page("classroom/account", news=news)


def change_password(request: Request) -> Reply:
    sent = request.payload(_NewPassword)
    request.new_pass = sessions.change_password(request.caller, sent.old, sent.password)
    return account_page(request, "Your password is changed, and every other device is signed out.")
