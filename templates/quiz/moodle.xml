<?xml version="1.0" encoding="UTF-8"?>
{% macro html(text, files) %}<text>{{ text }}</text>{% for name, content in files.items() %}<file name="{{ name }}" path="/" encoding="base64">{{ content }}</file>{% endfor %}{% endmacro %}
<quiz>
{% for path, questions in categories.items() %}
  <question type="category"><category><text>$course$/top/{{ path }}</text></category></question>
  {% for question in questions %}
  <question type="{{ question.kind }}">
    <name><text>{{ question.name }}</text></name>
    <questiontext format="html">{{ html(*question.text) }}</questiontext>
    <generalfeedback format="html">{{ html(*question.why) }}</generalfeedback>
    <defaultgrade>{{ question.points }}</defaultgrade>
    {% if question.kind == "essay" %}
    <responseformat>editor</responseformat>
    <responserequired>1</responserequired>
    <responsefieldlines>10</responsefieldlines>
    {% endif %}
  </question>
  {% endfor %}
{% endfor %}
</quiz>
