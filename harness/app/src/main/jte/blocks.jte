@import dev.lockstep.app.document.*
@param java.util.List<Block> blocks
<div class="blocks" data-container>
@for(Block block : blocks)
  @if(block instanceof Table<?> table)
    @template.table(table = table)
  @elseif(block instanceof Chart chart)
    <figure id="${chart.id()}" class="card${chart.isHalf() ? " half" : ""}" data-widget="${chart.widget()}">
      <figcaption><h3>${chart.title()}</h3><span class="tools"></span></figcaption>
      <div class="controls"></div>
      <div class="drawing scripted" style="${chart.height() > 0 ? "height:" + chart.height() + "px" : null}"></div>
      <noscript><p class="note">This chart needs JavaScript.</p></noscript>
      <p class="note">${chart.note()}</p>
      <script type="application/json">$unsafe{chart.json()}</script>
    </figure>
  @elseif(block instanceof Block.Paragraph text)
    <p class="text ${Figures.words(text.tone())}">${text.text()}</p>
  @elseif(block instanceof Block.Items items)
    <figure class="card">
      <figcaption><h3>${items.title()}</h3></figcaption>
      <ul class="items">
        @for(String item : items.items())
          <li>${item}</li>
        @endfor
      </ul>
    </figure>
  @elseif(block instanceof Block.Code code)
    <figure class="card">
      <figcaption><h3>${code.title()}</h3><span class="tools scripted"><button type="button" data-copy>Copy</button></span></figcaption>
      <pre tabindex="0">${code.text()}</pre>
    </figure>
  @elseif(block instanceof Block.Facts facts)
    <figure class="card facts">
      <figcaption><h3>${facts.title()}</h3></figcaption>
      <dl>
        @for(var fact : facts.facts())
          <dt>${fact.name()}</dt><dd>${fact.value()}</dd>
        @endfor
      </dl>
    </figure>
  @elseif(block instanceof Block.Tabs tabs)
    <div id="${tabs.id()}" class="tabs" data-widget="tabs" data-container>
      <div class="controls" data-keep></div>
      @for(var tab : tabs.tabs())
        <div class="tab" data-container>
          <h3>${tab.label()}</h3>
          @template.blocks(blocks = tab.blocks())
        </div>
      @endfor
    </div>
  @endif
@endfor
</div>
