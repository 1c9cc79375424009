"""Dress Qt's own widgets in a theme."""

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QWidget

from explorer.files.resources import resource
from explorer.views.look.font import font_families
from explorer.views.look.theme import Theme


def dress(widget: QWidget, theme: Theme) -> None:
    widget.setPalette(palette_of(theme))
    widget.setFont(theme.font())
    widget.setStyleSheet(_style_sheet(theme))


def palette_of(theme: Theme) -> QPalette:
    palette = QPalette(QColor(theme.card), QColor(theme.window))
    role = QPalette.ColorRole
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), theme.ink),
        ((role.Base, role.AlternateBase, role.ToolTipBase), theme.card),
        ((role.Highlight,), theme.accent),
        ((role.HighlightedText,), theme.on_colour),
        ((role.PlaceholderText,), theme.soft_ink),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    return palette


def _style_sheet(t: Theme) -> str:
    px = t.px
    tick = resource(f"tick-{'light' if QColor(t.on_colour).lightness() > 127 else 'dark'}.svg")
    knob = 2 * px(5)
    return f"""
    QWidget {{ font-family: {_families()}; font-size: {px(14)}px; color: {t.ink}; }}
    QMainWindow, QDialog, #sheet {{ background: {t.window}; }}
    QAbstractItemView, QTextEdit {{ background: {t.card}; }}
    QFileDialog QToolButton {{ background: {t.bar}; border-radius: {px(4)}px; padding: {px(3)}px; }}
    QScrollArea, #cards {{ background: {t.window}; border: none; }}
    QMenuBar {{ background: {t.card}; border-bottom: 1px solid {t.border}; font-size: {px(13)}px; }}
    QMenuBar::item {{ padding: 2px {px(8)}px; background: transparent; }}
    QMenu, QComboBox QAbstractItemView, QToolTip {{
        background: {t.card}; color: {t.ink}; border: 1px solid {t.border}; padding: {px(4)}px;
        selection-background-color: {t.accent_tint}; selection-color: {t.ink}; }}
    QMenu::item {{ padding: {px(4)}px {px(14)}px; }}
    QMenu::item:selected, QMenuBar::item:selected {{ background: {t.accent_tint}; }}
    QMenu::item:disabled {{ color: {t.bar}; }}
    QMenu::separator {{ height: 1px; background: {t.border}; margin: {px(4)}px 0; }}

    QLabel {{ color: {t.soft_ink}; }}
    QLabel#question {{ font-size: {px(20)}px; font-weight: 600; color: {t.ink}; }}
    QLabel#sentence {{ font-size: {px(14)}px; color: {t.ink}; }}
    QLabel#asked {{ font-weight: 600; color: {t.accent}; }}
    QLabel#settings {{ font-size: {px(12)}px; }}
    QLabel#problem {{ color: {t.alarm}; }}
    #banner {{ background: {t.alarm_tint}; border: 1px solid {t.alarm}; border-radius: {px(6)}px; }}
    QLabel#key {{ font-weight: 600; color: {t.accent}; padding-right: {px(14)}px; }}
    #keys {{ background: {t.card}; border: {px(2)}px solid {t.ink}; border-radius: {px(9)}px;
        padding: {px(12)}px; }}
    QPlainTextEdit {{ background: {t.card}; border: 1px solid {t.border};
        border-radius: {px(6)}px; placeholder-text-color: {t.soft_ink}; }}
    QPlainTextEdit:focus {{ border-color: {t.ink}; }}
    QPlainTextEdit#notes {{ font-size: {px(19)}px; padding: {px(8)}px; }}
    QCheckBox:disabled {{ color: {t.bar}; }}
    QCheckBox::indicator {{ width: {px(12)}px; height: {px(12)}px; background: {t.card};
        border: 2px solid {t.soft_ink}; border-radius: {px(4)}px; }}
    QCheckBox::indicator:disabled {{ border-color: {t.border}; }}
    QCheckBox::indicator:checked {{ background: {t.accent}; border-color: {t.accent};
        image: url("{tick.as_posix()}"); }}
    QCheckBox::indicator:checked:disabled {{ background: {t.border}; border-color: {t.border}; }}
    QLabel#origin {{ font-size: {px(13)}px; color: {t.accent}; }}
    QLabel#small {{ font-size: {px(13)}px; }}
    QLabel#bubble {{ background: {t.alarm_tint}; color: {t.ink}; border: 2px solid {t.alarm};
        border-radius: {px(6)}px; padding: {px(6)}px; }}
    QLabel#notice {{ background: {t.ink}; color: {t.window}; border-radius: {px(6)}px;
        padding: {px(8)}px {px(14)}px; }}

    #sidebar {{ background: {t.card}; border-right: 1px solid {t.border}; }}
    #sidebar QScrollArea, #labs, #scenes {{ background: {t.card}; border: none; }}
    #tasks {{ border-left: 1px solid {t.border}; }}
    #task {{ background: {t.card}; border: 1px solid {t.border}; border-radius: {px(8)}px; }}
    QRadioButton::indicator {{ width: {px(12)}px; height: {px(12)}px; background: {t.card};
        border: 2px solid {t.soft_ink}; border-radius: {px(12) // 2 + 2}px; }}
    QRadioButton::indicator:checked {{ background: {t.accent}; border-color: {t.accent}; }}
    QRadioButton::indicator:focus {{ border-color: {t.ink}; }}
    QLabel#brand {{ font-size: {px(18)}px; font-weight: 600; color: {t.ink};
        padding-left: {px(6)}px; }}
    QPushButton#fold {{ font-size: {px(11)}px; font-weight: 600; text-align: left;
        color: {t.soft_ink}; background: transparent; border: 1px solid transparent;
        margin-top: {px(4)}px; padding: {px(5)}px 0 {px(5)}px {px(1)}px; }}
    QPushButton#fold:hover {{ border-color: {t.bar}; }}
    QPushButton#fold:focus {{ border-color: {t.ink}; background: {t.accent_tint}; }}
    QPushButton#lab {{ text-align: left; border-color: transparent; background: transparent;
        padding: {px(4)}px {px(2)}px {px(4)}px {px(8)}px; }}
    QPushButton#lab:checked {{ background: {t.accent_tint}; color: {t.accent}; font-weight: 600; }}

    QPushButton, QLineEdit, QComboBox {{ background: {t.card}; border: 1px solid {t.border};
        border-radius: {px(6)}px; padding: {px(5)}px {px(10)}px; outline: none; }}
    QPushButton:hover, QComboBox:hover, QPushButton#lab:hover {{ border-color: {t.bar}; }}
    QPushButton:checked, QPushButton:pressed, QPushButton#chip {{
        background: {t.accent_tint}; color: {t.accent}; border-color: {t.accent}; }}
    QPushButton:disabled {{ color: {t.bar}; }}
    QPushButton::menu-indicator {{ width: 0; image: none; }}
    QPushButton#primary {{ background: {t.accent}; color: {t.on_colour}; font-weight: 600;
        border-color: {t.accent}; }}
    QPushButton#primary:disabled {{ background: {t.card}; color: {t.bar};
        border-color: {t.border}; }}
    QTableView {{ gridline-color: {t.border}; border: 1px solid {t.border}; }}
    QTableView QLineEdit {{ border-radius: 0; padding: 0; }}
    QHeaderView::section, QTableCornerButton::section {{ background: {t.window}; border: none;
        padding: 0 {px(6)}px; }}
    QPushButton#tab {{ background: transparent; border: none; border-radius: 0; color: {t.soft_ink};
        border-bottom: {px(2)}px solid transparent; padding: {px(2)}px {px(8)}px; }}
    QPushButton#tab:checked {{ color: {t.accent}; border-bottom-color: {t.accent}; }}
    QPushButton#tab:hover {{ background: {t.accent_tint}; }}
    QPushButton#tool, QPushButton#chip {{ font-size: {px(13)}px; padding: {px(2)}px {px(7)}px; }}
    QPushButton:focus, QPushButton#lab:focus, QPushButton#chip:focus, QPushButton#primary:focus,
    QPushButton#tab:focus, QComboBox:focus {{ border: {px(2)}px solid {t.ink};
        border-radius: {px(6)}px; background: {t.accent_tint}; color: {t.ink}; }}
    QPushButton:focus, QPushButton#tool:focus, QPushButton#tab:focus,
    QPushButton#chip:focus {{ padding: 0; }}
    QPushButton#lab:focus {{ padding: 0 0 0 {px(8) + 1 - px(2)}px; }}
    QLineEdit:focus {{ border: {px(2)}px solid {t.ink}; padding: 0; }}
    QLineEdit#prose {{ font-weight: 400; }}
    QCheckBox:focus {{ background: {t.accent_tint}; text-decoration: underline; }}
    QLineEdit {{ placeholder-text-color: {t.soft_ink}; font-weight: 600;
        padding: {px(4)}px {px(2)}px;
        selection-background-color: {t.accent}; selection-color: {t.on_colour}; }}
    QLineEdit[wrong="true"] {{ border-color: {t.alarm}; background: {t.alarm_tint}; }}
    /* The other kind of list spends its first and last entries on scroll arrows. */
    QComboBox {{ padding-right: {px(22)}px; combobox-popup: 0; }}
    QComboBox:focus {{ padding: {px(5) + 1 - px(2)}px {px(22) + 1 - px(2)}px
        {px(5) + 1 - px(2)}px {px(10) + 1 - px(2)}px; }}
    QComboBox::drop-down {{ border: none; width: 0; }}

    QSlider {{ min-height: {knob + 2 * px(2) + 4}px; }}
    QSlider::groove:horizontal {{ height: 4px; background: {t.border}; border-radius: 2px; }}
    QSlider::sub-page:horizontal {{ background: {t.accent}; border-radius: 2px; }}
    QSlider::handle:horizontal {{ width: {knob}px; margin: -{knob // 2 + px(2) - 2}px 0;
        background: {t.card}; border: {px(2)}px solid {t.accent};
        border-radius: {knob // 2 + px(2)}px; }}
    QSlider::handle:horizontal:focus {{ background: {t.accent}; }}
    """


def _families() -> str:
    return ", ".join(f'"{name}"' for name in font_families())
