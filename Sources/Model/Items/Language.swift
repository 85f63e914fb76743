import Support
import TextTools

/// A language without its region, so that `en`, `en-GB`, `eng` and `English` are one.
package struct Language: Hashable, Sendable {
    /// The two-letter code, and then the three-letter ones that calibre and libraries write.
    private static let spellings: String = """
        af afr afrikaans,ar ara arabic,be bel belarusian,bg bul bulgarian,bn ben bengali,ca cat catalan,\
        cs ces cze czech,cy cym wel welsh,da dan danish,de deu ger german,el ell gre greek,en eng english,\
        eo epo esperanto,es spa spanish,et est estonian,eu eus baq basque,fa fas per persian,fi fin finnish,\
        fr fra fre french,ga gle irish,gl glg galician,he heb iw hebrew,hi hin hindi,hr hrv croatian,\
        hu hun hungarian,hy hye arm armenian,id ind indonesian,is isl ice icelandic,it ita italian,\
        ja jpn japanese,ka kat geo georgian,ko kor korean,la lat latin,lt lit lithuanian,lv lav latvian,\
        mk mkd mac macedonian,ms msa may malay,nl nld dut dutch,no nor nb nob norwegian,pl pol polish,\
        pt por portuguese,ro ron rum romanian,ru rus russian,sk slk slo slovak,sl slv slovenian,\
        sq sqi alb albanian,sr srp serbian,sv swe swedish,sw swa swahili,ta tam tamil,th tha thai,\
        tr tur turkish,uk ukr ukrainian,ur urd urdu,vi vie vietnamese,zh zho chi chinese
        """
    private static let codes: [String: String] = spellings.split(separator: ",").reduce(into: [:]) { codes, row in
        let names = row.split(separator: " ").map(String.init)
        for name in names { codes[name] = names.first }
    }

    /// Of two letters, if it is one of those above.
    package let code: String

    /// Nil for a text that names no language.
    package init?(_ text: String) {
        let name = text.trimmed.lowercased().prefix(while: \.isLetter)
        guard !["", "und", "mul", "zxx", "unknown"].contains(name) else { return nil }
        code = Self.codes[String(name)] ?? String(name)
    }

    /// From a name such as `manual.de.pdf` or `manual.pt-br.a4.pdf`.
    package init?(inNameOf file: Path) {
        let parts = file.bookStem.split(separator: ".")
        // In `Say.It.Again.pdf` the stops stand for spaces.
        let marks = parts.dropFirst().filter { part in
            let code = part.prefix { $0 != "-" && $0 != "_" }
            return code.count == 2 && part.count <= 7 && Self.codes[String(code)] != nil
        }
        guard let mark = marks.last else { return nil }
        self.init(String(mark))
    }
}

extension Item {
    /// What its details say, or else the name of one of its files.
    package var language: Language? {
        details["language"].flatMap { Language($0) } ?? files.lazy.compactMap { Language(inNameOf: $0.path) }.first
    }
}
