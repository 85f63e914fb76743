/// Words by which a line of names is told from the other lines of a title page. Folded, unless they say otherwise.
enum NameWords {
    static let cues: Set<String> = [
        "by", "written by", "prepared by", "author", "authors", "von", "autor", "autoren", "autores", "par", "auteur",
        "auteurs", "por", "autore", "автор", "авторы",
    ]
    static let teams: [String] = [
        "core team", "development team", "documentation team", "documentation project", "workgroup", "working group",
        "contributors",
    ]
    static let bodyStarts: Set<String> = [
        "abstract", "contents", "table of contents", "introduction", "summary", "preface", "resume", "resumen",
        "zusammenfassung",
    ]
    /// As written.
    static let conjunctions: Set<String> = set("and AND & und et y и")
    /// As written.
    static let particles: Set<String> = set("van von de der den del della di da dos du la le ten ter bin al")
    static let honorifics: Set<String> = set("dr prof professor mr mrs ms sir")
    static let prepositions: Set<String> = set("by to for of with from on about de par pour von fur an por para di per")
    /// Of people who did not write it.
    static let otherRoles: Set<String> = set(
        """
        translated translation translator translators traduction traduit traduccion ubersetzt ubersetzung edited
        editor editors herausgegeben illustrated illustrations foreword supervisor supervisors supervised advisor
        adviser examiner betreuer dedicated memory honour honor starring cast attendees
        """)
    /// The name under such a title is that of its reader or its subject.
    static let addressedPapers: Set<String> = set(
        """
        invoice receipt certificate diploma statement ticket payslip dear rechnung facture factura obituary memoriam
        remembering agenda minutes
        """)
    static let streets: Set<String> = set("street st road rd avenue ave lane drive strasse rue calle")
    static let affiliations: Set<String> = set(
        """
        university universitat universite universidad college institute institut school department laboratory
        laboratories labs foundation centre center academy inc ltd gmbh corporation
        """)
    private static let ordinary: Set<String> = set(
        """
        the an of on in at to for with from into over and or not your our my all new how why what der die das des und
        fur les une et pour el los las para guide manual reference handbook introduction edition version volume vol
        part chapter section appendix book books notes report paper thesis draft release series index tutorial course
        lecture lectures essays stories poems letters novel papers works memoir memoirs biography life history
        overview summary review study studies analysis theory theorem method methods system systems software data
        design programming language user users documentation specification standard manifesto annual final first
        second third revised complete selected collected practical advanced basic technical quick public general
        special memorial prize award medal trust fund estate collection archive exhibition festival conference
        workshop symposium proceedings journal magazine issue figure table class type phase level plan handbuch
        anleitung auflage manuel guia edicion press publishing publishers publications verlag editions editorial media
        house company corporation inc ltd llc gmbh group team project society association committee council office
        agency ministry museum library hospital hotel church bank airport station theatre gallery street road avenue
        square bridge harbour harbor island islands bay river lake valley mountain mountains city town county state
        states united kingdom republic san santa saint st fort port mount cape january february september october
        november december monday tuesday wednesday thursday friday saturday sunday
        """)

    /// Whether it shows that its line is not a person's name.
    static func isOrdinary(_ word: String) -> Bool { ordinary.contains(word) || affiliations.contains(word) }

    private static func set(_ words: String) -> Set<String> {
        Set(words.split(whereSeparator: \.isWhitespace).map(String.init))
    }
}
