"""The forms of a page, filled in and sent as a browser would."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin


@dataclass
class Button:
    """One way to send one form."""

    label: str
    url: str
    method: str
    fields: list = field(default_factory=list)

    def filled(self, **typed):
        """The form's fields, with those of `typed` that it has."""
        found = {}
        for name, value in self.fields:
            found.setdefault(name, []).append(typed.get(name, value))
        return found


class _Forms(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self.fields, self.buttons = {}, [], []
        self.form = self.select = self.button = self.textarea = None

    def handle_starttag(self, tag, pairs):
        attributes = dict(pairs)
        owner, name = attributes.get("form", self.form), attributes.get("name")
        kind = attributes.get("type", "submit" if tag == "button" else "text")
        if tag == "form":
            self.form = attributes.get("id", len(self.forms))
            self.forms[self.form] = attributes
        elif "disabled" in attributes:
            return
        elif tag == "button" and kind == "submit":
            self.button = {**attributes, "form": owner, "label": ""}
            self.buttons.append(self.button)
        elif tag == "select":
            self.select = [owner, name, None]
            self.fields.append(self.select)
        elif tag == "option" and self.select and (self.select[2] is None or "selected" in attributes):
            self.select[2] = attributes.get("value", "")
        elif tag == "textarea":
            self.textarea = [owner, name, ""]
            self.fields.append(self.textarea)
        elif tag == "input" and name:
            is_choice = kind in ("checkbox", "radio")
            if not is_choice or "checked" in attributes or (kind == "checkbox" and "required" in attributes):
                self.fields.append([owner, name, attributes.get("value", "on" if is_choice else "")])

    def handle_data(self, text):
        if self.button:
            self.button["label"] += text
        elif self.textarea:
            self.textarea[2] += text

    def handle_endtag(self, tag):
        if tag in ("form", "select", "button", "textarea"):
            setattr(self, tag, None)


def buttons(page):
    """Every button of a page that sends a form. A box that must be ticked is ticked."""
    parsed, found = _Forms(), []
    parsed.feed(page.text)
    for button in parsed.buttons:
        if (form := parsed.forms.get(button["form"])) is None:
            continue
        fields = [(name, value) for owner, name, value in parsed.fields if owner == button["form"] and name]
        if "name" in button:
            fields.append((button["name"], button.get("value", "")))
        url = urljoin(page.request.full_path.rstrip("?"), button.get("formaction") or form.get("action", ""))
        method = button.get("formmethod") or form.get("method", "get")
        found.append(Button(" ".join(button["label"].split()), url, method.upper(), fields))
    return found


def button(page, label):
    return next(each for each in buttons(page) if each.label.startswith(label))
