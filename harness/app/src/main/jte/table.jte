@import dev.lockstep.app.report.page.*
@param Table table
<figure id="${table.id()}" class="card${table.isHalf() ? " half" : ""}" data-widget="table" data-page="${Table.FIRST_ROWS}">
<figcaption><h3>${table.title()}</h3><span class="tools scripted">
@if(table.isSearchable())
<input type="search" placeholder="Search" aria-label="Search ${table.title()}">
@endif
</span></figcaption>
<div class="scroller" tabindex="0" role="group" aria-label="${table.title()}">
<table>
<thead><tr>
@for(var column : table.columns())
<th scope="col" class="${column.alignedRight() ? "n" : null}">${column.heading()}</th>
@endfor
</tr></thead>
<tbody>
@for(int r = 0; r < table.rows().size(); r++)
!{var row = table.rows().get(r);}
<tr data-key="${row.key()}" class="${r < Table.FIRST_ROWS ? null : "more"}">@for(int c = 0; c < row.cells().size(); c++)!{var cell = row.cells().get(c);}<td class="${table.columns().get(c).alignedRight() ? "n" : null}" data-v="${Double.isNaN(cell.value()) ? null : Html.number(cell.value())}" style="${cell.style() == Cell.Style.SHADED ? "background:" + cell.target() : null}">@template.content(cell = cell)</td>@endfor</tr>
@endfor
</tbody>
</table>
</div>
<p class="note">${table.note()}</p>
</figure>
