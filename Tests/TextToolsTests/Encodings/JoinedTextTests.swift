import Support
import TestSupport
import Testing
import TextTools

@Suite struct JoinedTextTests {
    private static let lines: [(text: String, encoding: String)] = [
        ("Война и море,Анна Велл\n", "windows-1251"), ("Marée d’été,Zoé Müller\n", "windows-1252"),
        ("Żółta łódź,Łucja Węgiel\n", "windows-1250"), ("Größe Straße,Jörg Vell\n", "UTF-8"),
        ("Θάλασσα και αλάτι,Άννα Βελ\n", "windows-1253"),
    ]

    @Test(arguments: [[1, 0], [0, 2], [2, 1, 0], [3, 2, 1, 0], [3, 1, 1, 1, 0], [1, 4]])
    func eachLineIsReadInItsOwnEncoding(chosen: [Int]) throws {
        let lines = chosen.map { Self.lines[$0] }
        let bytes = try lines.flatMap { try $0.text.encoded(as: $0.encoding) }
        let read = try TextDecoding.read(bytes, encoding: nil, name: "list")
        #expect(read.text == lines.map(\.text).joined() && read.damage == nil)
        for line in lines where line.encoding != "UTF-8" { #expect(read.doubts.joined().contains(line.encoding)) }
    }

    @Test(arguments: ["Pythonист", "вебDesign", "Excelем", "Linuxы"])
    func aLatinWordWithARussianPartIsNoSecondEncoding(word: String) throws {
        let text = "Война и море,Анна Велл\nСоль и ветер,Борис Тарн\n\(word),Bo Tarn\n"
        let bytes = try text.encoded(as: "windows-1251")
        let failure = #expect(throws: Failure.self) { try TextDecoding.read(bytes, encoding: nil, name: "list") }
        #expect(failure?.remedy.contains("--encoding windows-1251") == true)
    }

    @Test func aCompoundInAJoinedFileGoesWithItsAlphabet() throws {
        let russian = "Война и море,Анна Велл\nPythonист,Bo Tarn\n"
        let bytes = try russian.encoded(as: "windows-1251") + Self.lines[1].text.encoded(as: "windows-1252")
        #expect(try TextDecoding.read(bytes, encoding: nil, name: "list").text == russian + Self.lines[1].text)
    }

    @Test func aCyrillicLetterTypedIntoALatinWordIsNoSecondEncoding() throws {
        let bytes = try "Война и море,Анна Велл\n\u{421}old Rope,Bo Tarn\n".encoded(as: "windows-1251")
        let failure = #expect(throws: Failure.self) { try TextDecoding.read(bytes, encoding: nil, name: "list") }
        #expect(failure?.remedy.contains("--encoding windows-1251") == true)
    }
}
