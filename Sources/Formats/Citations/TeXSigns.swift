/// What TeX's commands stand for.
enum TeXSigns {
    /// The combining mark of each, and what it is with nothing under it.
    static let accents: [String: (mark: Unicode.Scalar, alone: String)] = [
        "`": ("\u{300}", "`"), "'": ("\u{301}", "´"), "^": ("\u{302}", "^"), "~": ("\u{303}", "~"),
        "=": ("\u{304}", "¯"), "u": ("\u{306}", "˘"), ".": ("\u{307}", "˙"), "\"": ("\u{308}", "¨"),
        "h": ("\u{309}", ""), "r": ("\u{30A}", "˚"), "H": ("\u{30B}", "˝"), "v": ("\u{30C}", "ˇ"),
        "d": ("\u{323}", ""), "c": ("\u{327}", "¸"), "k": ("\u{328}", "˛"), "b": ("\u{331}", ""),
        "t": ("\u{361}", ""), "textcommabelow": ("\u{326}", ""), "hat": ("\u{302}", "^"), "tilde": ("\u{303}", "~"),
        "bar": ("\u{304}", "¯"),
    ]

    /// Each is a name, a colon and its text.
    private static let table: String = #"""
        ss:ß SS:SS ae:æ AE:Æ oe:œ OE:Œ aa:å AA:Å o:ø O:Ø l:ł L:Ł i:ı j:ȷ dh:ð DH:Ð dj:đ DJ:Đ th:þ TH:Þ ng:ŋ NG:Ŋ
        textbackslash:\ backslash:\ textbraceleft:{ textbraceright:} lbrace:{ rbrace:} textasciitilde:~ sim:∼
        texttildelow:~ textasciicircum:^ textasciigrave:` textunderscore:_ textdollar:$ textpercent:% textbar:| vert:|
        textless:< textgreater:> textquotedbl:" textquotesingle:' textquoteleft:‘ textquoteright:’ lq:‘ rq:’
        textquotedblleft:“ textquotedblright:” quotedblbase:„ quotesinglbase:‚ glqq:„ grqq:“ guillemotleft:«
        guillemotright:» guillemetleft:« guillemetright:» textendash:– textemdash:— hyphen:- slash:/ ldots:… dots:…
        textellipsis:… textexclamdown:¡ textquestiondown:¿ S:§ textsection:§ P:¶ textparagraph:¶ dag:† textdagger:†
        ddag:‡ copyright:© textcopyright:© textregistered:® texttrademark:™ pounds:£ textsterling:£ euro:€ texteuro:€
        textyen:¥ textcent:¢ textdegree:° degree:° circ:° textbullet:• textperiodcentered:· cdot:· textmu:µ
        textordfeminine:ª textordmasculine:º textonehalf:½ textonequarter:¼ texttimes:× times:× div:÷ pm:± textpm:±
        leq:≤ le:≤ geq:≥ ge:≥ neq:≠ ne:≠ approx:≈ equiv:≡ infty:∞ to:→ rightarrow:→ textrightarrow:→ leftarrow:←
        leftrightarrow:↔ Rightarrow:⇒ in:∈ sum:∑ prod:∏ int:∫ partial:∂ nabla:∇ sqrt:√ ell:ℓ hbar:ℏ prime:′ ast:*
        star:⋆ langle:⟨ rangle:⟩ log:log ln:ln sin:sin cos:cos exp:exp TeX:TeX LaTeX:LaTeX LaTeXe:LaTeX2ε BibTeX:BibTeX
        """#
    private static let greek: String = """
        alpha:α beta:β gamma:γ delta:δ epsilon:ε varepsilon:ε zeta:ζ eta:η theta:θ vartheta:ϑ iota:ι kappa:κ lambda:λ
        mu:μ nu:ν xi:ξ pi:π rho:ρ sigma:σ varsigma:ς tau:τ upsilon:υ phi:φ varphi:φ chi:χ psi:ψ omega:ω
        """
    /// Better BibTeX spells Russian so when it is to write ASCII.
    private static let cyrillic: String = """
        a:а b:б v:в g:г d:д e:е yo:ё zh:ж z:з i:и ishrt:й k:к l:л m:м n:н o:о p:п r:р s:с t:т u:у f:ф h:х c:ц ch:ч sh:ш
        shch:щ hrdsn:ъ ery:ы sftsn:ь erev:э yu:ю ya:я ie:є ii:і yi:ї
        """
    /// They change only the look of what follows.
    private static let silent: String = """
        em it bf sc rm sf tt sl itshape bfseries scshape upshape slshape rmfamily sffamily ttfamily normalfont relax
        protect small large Large footnotesize xspace unskip ignorespaces nobreak allowbreak left right cyr - / @ !
        """

    static let texts: [String: String] = {
        func pairs(_ table: String) -> [(String, String)] {
            table.split(whereSeparator: \.isWhitespace).map {
                (String($0.dropLast($0.drop { $0 != ":" }.count)), String($0.drop { $0 != ":" }.dropFirst()))
            }
        }
        var texts: [String: String] = ["\\": "\n", "newline": "\n", "linebreak": "\n", "par": "\n\n"]
        for (name, letter) in pairs(greek) {
            for prefix in ["", "text", "up"] {
                texts[prefix + name] = letter
                texts[prefix + name.prefix(1).uppercased() + name.dropFirst()] = letter.uppercased()
            }
        }
        for (name, letter) in pairs(cyrillic) {
            texts["cyr" + name] = letter
            texts["CYR" + name.uppercased()] = letter.uppercased()
        }
        for (name, text) in pairs(table) { texts[name] = text }
        for name in silent.split(whereSeparator: \.isWhitespace) { texts[String(name)] = "" }
        for name in [",", ";", ":", "quad", "qquad", "space", "thinspace", "nobreakspace"] { texts[name] = " " }
        texts["cyrchar"] = ""
        return texts
    }()

    /// Their first argument is not printed.
    static let hiding: Set<String> = [
        "noopsort", "vphantom", "hphantom", "phantom", "href", "hspace", "label", "index", "textcolor",
        "foreignlanguage",
    ]
    /// Their argument is not TeX.
    static let verbatim: Set<String> = ["url", "path", "nolinkurl"]

    static let raised: [Unicode.Scalar: Unicode.Scalar] = Dictionary(
        zip("0123456789+-()n°".unicodeScalars, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿ°".unicodeScalars)
    ) { first, _ in first }
    static let lowered: [Unicode.Scalar: Unicode.Scalar] = Dictionary(
        zip("0123456789+-()".unicodeScalars, "₀₁₂₃₄₅₆₇₈₉₊₋₍₎".unicodeScalars)
    ) { first, _ in first }
}
