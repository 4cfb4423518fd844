"""A WebKit for WebDriver that keeps its storage on disk, which Debian's own test browser does not.

It runs on the system's Python, which has GTK's bindings.
"""

from pathlib import Path

import gi

gi.require_versions({"Gtk": "3.0", "WebKit2": "4.1"})
from gi.repository import Gtk, WebKit2  # noqa: E402


def new_view(_session):
    view = WebKit2.WebView(web_context=context, is_controlled_by_automation=True)
    Gtk.Window(child=view).show_all()
    return view


def accept(_context, session):
    application = WebKit2.ApplicationInfo()
    application.set_name("MiniBrowser")  # what Selenium asks for
    session.set_application_info(application)
    session.connect("create-web-view", new_view)


folder = str(Path.home() / "storage")
storage = WebKit2.WebsiteDataManager(base_data_directory=folder, base_cache_directory=folder)
context = WebKit2.WebContext(website_data_manager=storage)
context.set_automation_allowed(True)
context.connect("automation-started", accept)
Gtk.main()
