"""Prints PAGE on PAPER to PDF in WebKitGTK. It runs in the system's Python, which has `gi`."""

import sys

import gi

gi.require_versions({"Gtk": "3.0", "WebKit2": "4.1"})
from gi.repository import Gtk, WebKit2  # noqa: E402

page, paper, pdf = sys.argv[1:]
settings, setup = Gtk.PrintSettings(), Gtk.PageSetup()
settings.set_printer("Print to File")
settings.set("output-file-format", "pdf")
settings.set("output-uri", pdf)
settings.set_paper_size(Gtk.PaperSize.new(paper))
setup.set_paper_size(Gtk.PaperSize.new(paper))
for side in ("top", "bottom", "left", "right"):
    getattr(setup, f"set_{side}_margin")(0, Gtk.Unit.MM)

window, view = Gtk.OffscreenWindow(), WebKit2.WebView()
window.add(view)
window.show_all()
job = WebKit2.PrintOperation(web_view=view, print_settings=settings, page_setup=setup)
job.connect("finished", Gtk.main_quit)
view.connect("load-changed", lambda _, event: event == WebKit2.LoadEvent.FINISHED and job.print_())
view.load_uri(page)
Gtk.main()
