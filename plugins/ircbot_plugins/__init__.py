"""Each module or package in here is a plugin, and exports it as `PLUGIN`."""

from pkgutil import extend_path

# Any other `ircbot_plugins` folder on the import path adds its plugins to ours.
__path__ = extend_path(__path__, __name__)
