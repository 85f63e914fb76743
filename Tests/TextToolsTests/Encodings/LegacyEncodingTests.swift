import Support
import TestSupport
import Testing
import TextTools

private let titles: [(String, String)] = [
    ("windows-1250", "Jiří Přístav - Večerní loďka"), ("windows-1250", "Małgorzata Żagiel - Sól i wiatr"),
    ("windows-1254", "Ayşe Kıyı - Dağların ışığı"), ("windows-1257", "Eglė Jūraitė - Vėjas ir žuvėdros"),
    ("windows-1251", "Анна Велл - Соляная дорога"), ("windows-1251", "Ганна Вітер - Сіль і хвилі"),
    ("KOI8-R", "Анна Велл - Соляная дорога"), ("IBM866", "Анна Велл - Соляная дорога"),
    ("windows-1253", "Μαρία Κύμα - Το λιμάνι τη νύχτα"), ("windows-1255", "נועה גל - אור על המים בלילה"),
    ("windows-1256", "ليلى البحر - طريق الملح"), ("windows-874", "ทะเลยามค่ำคืน - เรือลำน้อย"),
    ("GBK", "林小海 - 港口的夜晚"), ("Big5", "林小海 - 港口的夜晚下著雨"), ("Shift_JIS", "海野みなと - 塩の道"),
    ("EUC-KR", "김바다 - 항구의 밤"), ("ISO-8859-2", "Śliwa i żagiel - Mąż na pomoście"),
]

private func read(_ bytes: [UInt8], encoding: String? = nil) throws(Failure) -> DecodedText {
    try TextDecoding.read(bytes, encoding: encoding, name: "list")
}

private func refusal(_ work: () throws -> Void) -> Failure? {
    do { try work() } catch { return Failure(error) }
    return nil
}

@Suite struct LegacyEncodingTests {
    @Test(
        arguments: titles + [("windows-1250", "Dvořák"), ("macintosh", "Café Niño, déjà"), ("IBM850", "Müller Größe")])
    func oneTitleIsEnoughToNameTheEncoding(encoding: String, title: String) throws {
        let bytes = try "[ti:Salt Road]\n[00:01.00]\(title)\n[00:02.00]on the road\n".encoded(as: encoding)
        #expect(refusal { _ = try read(bytes) }?.reason == "it seems to be in \(encoding), not UTF-8")
    }

    @Test(arguments: [("windows-1250", "Będzie"), ("windows-1250", "Erdős"), ("windows-1254", "Doğan")])
    func aWordThatCouldBeWesternIsReadSoWithANotice(encoding: String, word: String) throws {
        let doubts = try read("Radio \(word)\n".encoded(as: encoding)).doubts
        #expect(doubts.count == 1 && doubts.allSatisfy { $0.contains("“\(word)”, use --encoding \(encoding)") })
    }

    @Test func aListOfNamesInManyWesternLanguagesIsRead() throws {
        let text = "Søren Tång\nHélène Rivière\nJosé Muñiz\nJoão Conceição\nZoë Müßig\nNiccolò Città\nÞóra Guðný\n"
        #expect(try read(text.encoded(as: "windows-1252")) == read(Array(text.utf8)))
    }

    @Test func oneForeignRowAmongManyWesternOnesIsPointedOut() throws {
        let western = "café crème fête piñata über größe señor déjà garçon forêt été mañana schön à côté".split(
            separator: " ")
        let bytes = try western.joined(separator: "\n").encoded(as: "windows-1252") + "\nПрибой".encoded(as: "CP1251")
        #expect(try read(bytes).doubts.map { $0.contains("Прибой") } == [true])
        #expect(try read(bytes).text == western.joined(separator: "\n") + "\nПрибой")
        // Within a Western line it cannot be read apart.
        let oneLine = bytes.map { $0 == 0x0A ? 0x20 : $0 }
        #expect(try read(oneLine).doubts.map { $0.contains("Ïðèáîé") } == [true])
    }

    @Test(
        arguments: ["", "\u{FEFF}"],
        [("windows-1252", "El Niño"), ("windows-1251", "Соляная дорога"), ("GBK", "港口的夜晚")])
    func aRowInAnotherEncodingIsReadAndNamed(mark: String, row: (encoding: String, text: String)) throws {
        let bytes = try Array("\(mark)Title\r\nMarée\r\n".utf8) + row.text.encoded(as: row.encoding) + "\r\nZoë 夜".utf8
        let result = try read(bytes)
        #expect(result.text == "Title\r\nMarée\r\n\(row.text)\r\nZoë 夜" && result.damage == nil)
        #expect(result.doubts.map { $0.contains("line 3") && $0.contains(row.encoding) } == [true])
        #expect(try read(bytes, encoding: row.encoding).text == result.text)
    }

    @Test func oneUTF8RowAmongWesternOnesIsKeptToo() throws {
        let western = String(repeating: "Niño, café, déjà\n", count: 30)
        #expect(try read(western.encoded(as: "windows-1252") + "Marée".utf8).text == western + "Marée")
    }

    @Test func oneCellInWindows1252IsReadWithinItsRow() throws {
        let result = try read(Array("Marée d’été,".utf8) + "Niño".encoded(as: "windows-1252"))
        #expect(result.text == "Marée d’été,Niño" && result.doubts.count == 1)
    }

    @Test func aCutCharacterIsDamageAndNotALetter() throws {
        let result = try read(Array("Marée\nZoë\nCafé".utf8.dropLast()) + "\nend".utf8)
        #expect(result.text == "Marée\nZoë\nCaf\u{FFFD}\nend" && result.damaged.first == 3)
    }

    @Test func aCommandWithoutTheFlagDoesNotAdviseIt() throws {
        let bytes = try "Соляная дорога".encoded(as: "windows-1251")
        let remedy = try #require(refusal { _ = try TextDecoding.decode(bytes, name: "a.lrc") }).remedy
        #expect(remedy.contains("iconv -f windows-1251") && !remedy.contains("--"))
    }
}

@Suite struct AnnouncedTextTests {
    private func asLatin1(_ bytes: some Sequence<UInt8>) -> [UInt8] {
        Array(String(String.UnicodeScalarView(bytes.map(Unicode.Scalar.init))).utf8)
    }

    @Test(arguments: titles + [("CP949", "김바다 - 똠방 항구의 밤"), ("windows-1252", "Zoë Vell - Marée d’été, café")])
    func aTitleIsReadInItsOwnEncoding(encoding: String, title: String) throws {
        #expect(try AnnouncedText.decode(title.encoded(as: encoding)) == title)
    }

    @Test(arguments: titles.map(\.1) + ["Zoë - Café", "It’s Late"])
    func utf8IsReadHoweverOftenItWasEncoded(title: String) {
        for bytes in [Array(title.utf8), asLatin1(title.utf8), asLatin1(asLatin1(title.utf8))] {
            #expect(AnnouncedText.decode(bytes) == title)
        }
    }

    @Test(arguments: [
        "ÆØÅ - Ö", "“CAFÉ”", "Gruß…", "Mø & Zoé", "Þóra - Það er ást", "SÃO TOMÉ", "Ві - Ні", "Éàü - ¥€$",
    ])
    func oddButValidUTF8IsLeftAlone(title: String) {
        #expect(AnnouncedText.decode(Array(title.utf8)) == title)
    }

    @Test func aLegacyTitleThatTheServerTookForLatin1IsRestored() throws {
        let title = "Анна Велл - Соляная дорога"
        #expect(try AnnouncedText.decode(asLatin1(title.encoded(as: "windows-1251"))) == title)
        #expect(try AnnouncedText.decode(asLatin1("Będzie".encoded(as: "CP1250")), encoding: "cp1250") == "Będzie")
    }

    @Test(arguments: [
        ("UTF-8", "Анна - Дорога"), ("UTF-8", "Ana - Café"), ("UTF-8", "Ana - 夜曲"), ("GBK", "林小海 - 港口的夜晚"),
    ])
    func aCutCharacterIsDropped(encoding: String, title: String) throws {
        #expect(try AnnouncedText.decode(title.encoded(as: encoding).dropLast()) == String(title.dropLast()))
    }

    @Test func theStationsEncodingSettlesDoubtButDoesNotSpoilUTF8() throws {
        #expect(try AnnouncedText.decode("Będzie".encoded(as: "CP1250"), encoding: "cp1250") == "Będzie")
        #expect(try AnnouncedText.decode("똠".encoded(as: "CP949"), encoding: "cp949") == "똠")
        for title in ["Дорога", "Zoë - Café", "Mötley Gull"] {
            #expect(AnnouncedText.decode(Array(title.utf8), encoding: "cp1251") == title)
        }
    }
}
