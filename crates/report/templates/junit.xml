<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="queens verify">
{%- for (name, cases) in suites %}
  <testsuite name="{{ name }}" tests="{{ cases.len() }}" failures="{{ self::count(cases, "failure") }}" errors="{{ self::count(cases, "error") }}" skipped="{{ self::count(cases, "skipped") }}">
  {%- for case in cases %}
    {%- if case.element.is_empty() %}
    <testcase classname="{{ name }}" name="{{ case.name }}"/>
    {%- else %}
    <testcase classname="{{ name }}" name="{{ case.name }}">
      <{{ case.element }}{% if case.element != "skipped" %} type="{{ case.verdict.key() }}"{% endif %} message="{{ case.verdict }}{% if !case.message.is_empty() %}: {{ case.message }}{% endif %}">
        {%- for line in case.details %}{{ line }}
{% endfor -%}
      </{{ case.element }}>
    </testcase>
    {%- endif %}
  {%- endfor %}
  </testsuite>
{%- endfor %}
</testsuites>
