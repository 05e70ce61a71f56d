<?xml version="1.0" encoding="UTF-8"?>
{% macro html(text) %}<material><mattext texttype="text/html">{{ text }}</mattext></material>{% endmacro %}
{% macro field(label, entry) %}<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>{% endmacro %}
{% macro equal(value) %}<varequal respident="response1">{{ value }}</varequal>{% endmacro %}
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ ident }}" title="{{ title }}">
<section ident="root_section">
{% for name, items in groups.items() %}
{% set group = ident ~ "_" ~ loop.index %}
<section ident="{{ group }}" title="{{ name }}">
  <selection_ordering><selection>
    <selection_number>1</selection_number>
    <selection_extension><points_per_item>{{ items[0].points }}</points_per_item></selection_extension>
  </selection></selection_ordering>
  {% for item in items %}
  {% set is_set = item.kind == "multiple_answers_question" %}
  <item ident="{{ group }}_{{ loop.index }}" title="{{ name }}, version {{ loop.index }}">
    <itemmetadata><qtimetadata>{{ field("question_type", item.kind) }}{{ field("points_possible", item.points) }}</qtimetadata></itemmetadata>
    <presentation>
      {{ html(item.text) }}
      {% if "choices" in item %}
      <response_lid ident="response1" rcardinality="{{ "Multiple" if is_set else "Single" }}"><render_choice>
        {% for label, _ in item.choices %}<response_label ident="{{ loop.index }}">{{ html(label) }}</response_label>{% endfor %}
      </render_choice></response_lid>
      {% else %}
      <response_str ident="response1" rcardinality="Single"><render_fib{{ {"fibtype": "Decimal" if "bounds" in item else none} | xmlattr }}><response_label ident="answer1"/></render_fib></response_str>
      {% endif %}
    </presentation>
    <resprocessing>
      <outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
      <respcondition continue="Yes"><conditionvar><other/></conditionvar><displayfeedback feedbacktype="Response" linkrefid="general_fb"/></respcondition>
      {% if item.kind != "essay_question" %}
      <respcondition continue="No">
        <conditionvar>
          {% if "bounds" in item %}
          <or>{{ equal(item.bounds[0]) }}<and><vargte respident="response1">{{ item.bounds[1] }}</vargte><varlte respident="response1">{{ item.bounds[2] }}</varlte></and></or>
          {% elif is_set %}
          <and>{% for _, is_right in item.choices %}{% if is_right %}{{ equal(loop.index) }}{% else %}<not>{{ equal(loop.index) }}</not>{% endif %}{% endfor %}</and>
          {% else %}
          {% for _, is_right in item.choices %}{{ equal(loop.index) if is_right else "" }}{% endfor %}
          {% endif %}
        </conditionvar>
        <setvar action="Set" varname="SCORE">100</setvar>
      </respcondition>
      {% endif %}
    </resprocessing>
    <itemfeedback ident="general_fb"><flow_mat>{{ html(item.why) }}</flow_mat></itemfeedback>
  </item>
  {% endfor %}
</section>
{% endfor %}
</section>
</assessment>
</questestinterop>
