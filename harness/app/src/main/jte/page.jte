@import dev.lockstep.app.document.*
@param Page page
@param Html.Assets assets
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'${assets.live() ? "; connect-src 'self'" : ""}">
<title>${page.title()} · Lockstep</title>
<link rel="icon" href="data:,">
<style>$unsafe{assets.style()}</style>
</head>
<body>
<header class="bar">
  <a class="brand" href="index.html" title="All reports"><span class="logo"><i></i><i></i><i></i></span>Lockstep</a>
  <nav aria-label="Sections">
    @if(page.sections().size() > 1)
      @for(var section : page.sections())
        <a href="#${section.id()}">${section.title()}</a>
      @endfor
    @endif
  </nav>
  @if(assets.live())
    <span id="live" class="badge good" role="status">live</span>
  @endif
  <button id="theme" class="scripted" type="button">Theme</button>
</header>
<main>
  <div class="heading">
    <p class="kind">${page.kind()}</p>
    <h1>${page.title()} @template.content(cell = page.status())</h1>
    <ul class="about">
      @for(String fact : page.about())
        <li>${fact}</li>
      @endfor
    </ul>
  </div>
  <ul id="findings" class="findings">
    @for(var finding : page.findings())
      <li class="${Figures.words(finding.tone())}">
        <h2>${finding.topic()}</h2>
        <strong>${finding.figure()}</strong>
        <p>${Html.unbroken(finding.sentence())}</p>
      </li>
    @endfor
  </ul>
  @for(var section : page.sections())
    <section id="${section.id()}" data-container>
      <h2>${section.title()}</h2>
      @if(!section.note().isEmpty())
        <p class="note">${section.note()}</p>
      @endif
      @template.blocks(blocks = section.blocks())
    </section>
  @endfor
</main>
<script>$unsafe{assets.library()}</script>
@for(String script : assets.scripts())
  <script type="module">$unsafe{script}</script>
@endfor
</body>
</html>
