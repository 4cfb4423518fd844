<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:xhtml="http://www.w3.org/1999/xhtml">
{% for translations in pages %}
{% for url in translations.values() %}
<url>
  <loc>{{ url }}</loc>
  {% for code, other in translations.items() %}
  <xhtml:link rel="alternate" hreflang="{{ code }}" href="{{ other }}"/>
  {% endfor %}
</url>
{% endfor %}
{% endfor %}
</urlset>
