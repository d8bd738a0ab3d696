@import dev.lockstep.app.document.*
@param Table<?> table
!{var csv = Csv.of(table);}
<figure id="${table.id()}" class="card${table.isHalf() ? " half" : ""}" data-widget="table" data-page="${Table.FIRST_ROWS}">
<figcaption><h3>${table.title()}</h3><span class="tools scripted">
@if(table.isSearchable())
<input type="search" placeholder="Search" aria-label="Search ${table.title()}">
@endif
</span></figcaption>
<div class="scroller" tabindex="0" role="group" aria-label="${table.title()}">
<table data-csv="${csv.getFirst()}">
<thead><tr>
@for(var column : table.columns())
<th scope="col" class="${column.isNumeric() ? "n" : null}">${column.heading()}</th>
@endfor
</tr></thead>
<tbody>
@for(int r = 0; r < table.size(); r++)
<tr data-key="${table.key(r)}" data-csv="${csv.get(r + 1)}" class="${r < Table.FIRST_ROWS ? null : "more"}">@for(var column : table.columns())!{var cell = column.cells().get(r);}<td class="${column.isNumeric() ? "n" : null}" data-v="${Html.sortKey(cell)}" style="${cell.style() == Cell.Style.SHADED ? "background:" + cell.target() : null}">@template.content(cell = cell)</td>@endfor</tr>
@endfor
</tbody>
</table>
</div>
<p class="note">${table.note()}</p>
</figure>
