"""Private. What every request passes: security, cookies, limits, errors, assets and the installable app."""
