import Documents
import Support
import TestSupport
import Testing

@Suite struct FactsTests {
    private func facts(_ bytes: [UInt8]) throws -> DocumentFacts {
        let bench = try Bench()
        return try bench.reader.facts(of: DocumentSource(bench.scratch.write("file.pdf", bytes: bytes)))
    }

    private func facts(_ lines: [TestPDF.Line]) throws -> DocumentFacts {
        try facts(TestPDF(layout: [.init(lines: lines + column(body, y: 500))]).bytes)
    }

    private let body: [String] = ["the first line of ordinary text, which goes on for a while,", "and the second."]

    @Test(arguments: ["", "/Title (Untitled) /Author (Mira Olander)"])
    func xmlMetadataFillsWhatTheFieldsLack(information: String) throws {
        let packet = """
            <?xpacket begin="\u{FEFF}" id="x"?><x:xmpmeta xmlns:x="x"><rdf:RDF xmlns:rdf="r">
            <rdf:Description xmlns:dc="d" xmlns:pdf="p"><pdf:Creator>Inkwell 3</pdf:Creator>
            <dc:title><rdf:Alt><rdf:li xml:lang="de">Netze</rdf:li>
            <rdf:li xml:lang="x-default">Nets &amp; Knots</rdf:li></rdf:Alt></dc:title>
            <dc:creator><rdf:Seq><rdf:li>Mira Olander</rdf:li><rdf:li>Roe, Cy</rdf:li></rdf:Seq></dc:creator>
            </rdf:Description></rdf:RDF></x:xmpmeta>  <?xpacket end="w"?>
            """
        let found = try facts(RawPDF(pages: [""], information: information, metadata: packet).bytes)
        #expect(found.title == "Nets & Knots" && found.authors == "Mira Olander; Roe, Cy")
    }

    @Test(arguments: [0, 1])
    func cutsOfTheTitleAndAuthorsAreNamed(excess: Int) throws {
        let (title, author) = (
            String(repeating: "t", count: 300 + excess), String(repeating: "a", count: 1000 + excess)
        )
        let ofFields = try facts(RawPDF(pages: [""], information: "/Title (\(title)) /Author (\(author))").bytes)
        let people = (1...100 + excess).map { "<rdf:li>Ana Vell\($0)</rdf:li>" }.joined()
        let packet = """
            <x:xmpmeta xmlns:x="x"><rdf:RDF xmlns:rdf="r"><rdf:Description xmlns:dc="d">
            <dc:creator><rdf:Seq>\(people)</rdf:Seq></dc:creator></rdf:Description></rdf:RDF></x:xmpmeta>
            """
        let ofList = try facts(RawPDF(pages: [""], metadata: packet).bytes)
        let cuts = ["300 characters of its title", "1,000 characters of its authors", "100 of its authors"]
        #expect(ofFields.notices + ofList.notices == (excess == 0 ? [] : cuts.map { "Only the first \($0) are kept." }))
        #expect(ofFields.title.count == 300 && ofList.authors.hasSuffix("Vell100"))
    }

    @Test(arguments: ["Große Fjorde, días fríos", "\u{FEFF}Прилив", "潮の本", "L’été"], [false, true])
    func fieldsInUTF8AreRead(text: String, isLiteral: Bool) throws {
        let octal = text.utf8.map { "\\" + String(512 + Int($0), radix: 8).dropFirst() }.joined()
        let string = isLiteral ? "(\(octal))" : "<\(String(hex: Array(text.utf8)))>"
        let found = try facts(RawPDF(pages: [""], information: "/Title \(string) /Author \(string)").bytes)
        #expect(found.title == text.replacing("\u{FEFF}", with: "") && found.authors == found.title)
    }

    @Test(arguments: [
        ("D1EEEBFC20EAE0ECFB", "мы сели у камня и ели соль", "Соль камы"),
        ("F3CFCCD820CDCFD2D1", "мы сели у моря и ели соль", "Соль моря"),
        ("50F8ED6C6976", "velký příliv", "Příliv"), ("C1EBDCF4E9", "το αλάτι", "Αλάτι"),
        ("B3B1CFABB1ED", "这是潮汐表", "潮汐表"), ("8D6082CC967B", "港の本です", "港の本"),
        ("4E69F16F", "dzień dobry", "Niño"), ("436166E9", "мы сели у моря и ели соль", "Café"),
        ("D1EEEBFC20ECEEF0FF", "nothing to go by", "File"),
    ])
    func aCodePageIsToldByTheBooksOwnText(hex: String, page: String, title: String) throws {
        let glyphs = page.map { (text: String($0), width: 500) }
        let codes = String(hex: (1...glyphs.count).flatMap { [0, UInt8($0)] })
        let pdf = RawPDF(
            pages: ["BT /U 9 Tf 72 700 Td <\(codes)> Tj ET"], information: "/Title <\(hex)>", glyphs: glyphs)
        #expect(try facts(pdf.bytes).title == title)
    }

    @Test(arguments: [36.0, 60, 90])
    func aLargeFirstLetterIsPartOfTheTitle(size: Double) throws {
        let rest = TestPDF.Line("altmarsh Birds", x: 72 + size * 0.667 + 1, y: 150, size: 24)
        #expect(try facts([TestPDF.Line("S", y: 150, size: size), rest]).title == "Saltmarsh Birds")
    }

    @Test(arguments: [
        ("idewater", "About Tidewater", "Tidewater"), ("HE SALT ROAD", "Notes on The Salt Road", "THE SALT ROAD"),
        ("rope", "the rope and the trope", "rope"), ("ART", "a cart", "ART"),
    ])
    func aDrawnFirstLetterIsFoundElsewhere(printed: String, elsewhere: String, title: String) throws {
        #expect(try facts([TestPDF.Line(printed, y: 150, size: 30), TestPDF.Line(elsewhere, y: 400)]).title == title)
    }

    @Test(arguments: [
        (["Ana Vell and Bo Tarn"], "Ana Vell; Bo Tarn"), (["by Quill Marrowby"], "Quill Marrowby"),
        (["A Field Guide", "by", "Quill Marrowby"], "Quill Marrowby"),
        (
            ["Q. R. Marrowby, Ysolde van Tarn", "and the Tide Core Team"],
            "Q. R. Marrowby; Ysolde van Tarn; Tide Core Team"
        ),
        (["Ana Vell, Saltby University", "Bo Tarn, Gull Institute"], "Ana Vell; Bo Tarn"),
        (["Quill Marrowby", "marrowby@example.org"], "Quill Marrowby"), (["Ana Vell", "Upper Saltby"], "Ana Vell"),
        (["Ana Vell", "Translated by", "Bo Tarn"], "Ana Vell"), (["Translated by", "Bo Tarn"], ""),
        (["In memory of", "Ana Vell"], ""), (["Salt Marshes"], ""), (["Second Edition"], ""), (["By Candle Light"], ""),
        (["Ana Vell", "12 Quay Street"], ""), (["Martin Tarn Institute"], ""), (["Quill Marrow ey", "Bo C. Tarn"], ""),
    ])
    func authorsUnderTheTitleAreTakenWhereThatIsClear(rows: [String], authors: String) throws {
        #expect(try facts([TestPDF.Line("Knots", y: 100, size: 24)] + column(rows, y: 140)).authors == authors)
    }
}
