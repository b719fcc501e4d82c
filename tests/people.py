"""People who use a class server over HTTP, as its pages would."""

import html
import http.client
import json
import re
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from http.cookies import SimpleCookie

PASSWORD = "correct horse battery"


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    content: bytes

    @property
    def text(self):
        return self.content.decode()

    @property
    def words(self):
        return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", self.text)).split())

    @property
    def json(self):
        return json.loads(self.content)

    def find(self, pattern):
        return html.unescape(re.search(pattern, self.text)[1])

    def find_version(self, form_address):
        """The `seen` field of the first form whose address ends in `form_address`."""
        return self.find(rf'(?s)data-post="[^"]*{form_address}".*?name="seen" value="(\w+)"')

    @property
    def sheet(self):
        return self.find(r'data-sheet="(\w+)"')


def in_days(days):
    return f"{datetime.now(UTC) + timedelta(days=days):%Y-%m-%dT%H:%M}"


class Person:
    def __init__(self, port, cookies=None):
        self.port, self.cookies = port, dict(cookies or {})

    @property
    def cookie(self):
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    def ask(self, path, body=None, **headers):
        content = body if body is None or isinstance(body, bytes) else json.dumps(body)
        headers = {key.replace("_", "-"): value for key, value in headers.items()}
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=40)) as connection:
            sent = {"Content-Type": "application/json", "Cookie": self.cookie} | headers
            connection.request("GET" if body is None else "POST", f"/{path}", content, sent)
            response = connection.getresponse()
            for cookie in response.headers.get_all("Set-Cookie", []):
                self.cookies |= {name: morsel.coded_value for name, morsel in SimpleCookie(cookie).items()}
            return Answer(response.status, response.headers, response.read())

    def do(self, path, body=None, **headers):
        answer = self.ask(path, body, **headers)
        assert answer.status == 200, (answer.status, answer.words[-400:])
        return answer

    def welcome(self, link, name="First Instructor", password=PASSWORD):
        self.do(link, {"name": name, "password": password})
        return self

    def sign_in(self, name, password=PASSWORD, **more):
        return self.ask("sign-in", {"name": name, "password": password, **more})

    def colleague(self, name):
        return Person(self.port).welcome(self.do("class/invite", {}).find(r"(welcome/\w+)"), name)

    def found(self, title, time_zone="UTC"):
        return ClassOf(self, self.do("class", {"title": title, "time_zone": time_zone}).json["go"])


class ClassOf:
    def __init__(self, instructor, path):
        self.instructor, self.path = instructor, path
        self.code = instructor.do(path).find(r"join/(\w+)")

    def student(self, name, port=None):
        person = Person(port or self.instructor.port)
        person.do(f"join/{self.code}", {"name": name, "password": PASSWORD})
        person.id = int(person.do("account").find(r'data-account="(\d+)"'))
        return person

    def do(self, path, body=None):
        return self.instructor.do(f"{self.path}/{path}", body)

    def assign(self, title, *exercises, **terms):
        self.do("assignments/new", {"title": title, "exercises": exercises, "due": in_days(7), **terms})
        return max(map(int, re.findall(r"assignments/(\d+)", self.instructor.do(self.path).text)))

    def import_roster(self, content, only=False):
        fingerprint = self.do("roster", content).find(r'data-fingerprint="(\w+)"')
        return self.do(f"roster?confirm={fingerprint}&only={json.dumps(only)}", content)

    def submit_form(self, page, form_address, **fields):
        """Load `page`, and post its form with the version that it showed."""
        seen = self.instructor.do(f"{self.path}/{page}".rstrip("/")).find_version(form_address)
        return self.do(form_address, fields | {"seen": seen})

    def poll(self, **question):
        return int(self.do("polls", question).json["go"].rpartition("/")[2])
