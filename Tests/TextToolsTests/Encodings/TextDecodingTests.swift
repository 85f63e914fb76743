import Support
import TestSupport
import Testing
import TextTools

private func encoded(_ text: String, as encoding: String) throws -> [UInt8] { try text.encoded(as: encoding) }

private func decode(_ bytes: [UInt8], encoding: String? = nil) throws(Failure) -> String {
    try TextDecoding.decode(bytes, encoding: encoding, name: "list")
}

private func refusal(of bytes: [UInt8], encoding: String? = nil) -> Failure? {
    do {
        _ = try decode(bytes, encoding: encoding)
        return nil
    } catch {
        return error
    }
}

@Suite struct TextDecodingTests {
    static let foreignTexts: [(String, String)] = [
        ("GBK", "夜曲"), ("GBK", "没有"), ("GBK", "港口的夜晚下着雨，最后一班渡轮还亮着灯。"), ("GBK", "Live版"),
        ("Shift_JIS", "夜曲"), ("Shift_JIS", "海"), ("Shift_JIS", "東京"), ("Shift_JIS", "ラジオ"),
        ("Shift_JIS", "夜の港に雨が降る、錆びた自転車ひとつだけ。"), ("EUC-JP", "夜の港に雨が降る"),
        ("windows-1251", "Кино"), ("windows-1251", "Да"), ("windows-1251", "Снег на пристани, и лодки спят"),
        ("KOI8-R", "Кино"), ("KOI8-R", "Снег на пристани, и лодки спят"),
        ("Big5", "你好"), ("Shift_JIS", "鉄道"), ("Shift_JIS", "電池"), ("Big5", "港口的夜晚下著雨，最後一班渡輪還亮著燈。"),
        ("EUC-KR", "바다"), ("EUC-KR", "항구에 비가 내리고 마지막 배가 떠난다"),
        ("windows-1250", "Łódź miłość"), ("ISO-2022-JP", "夜の港 x"),
    ]

    @Test(arguments: ["UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"])
    func aByteOrderMarkIsDroppedAndWinsOverTheOption(encoding: String) throws {
        let bytes = try encoded("\u{FEFF}Björk 夜曲 🎵\r\n", as: encoding)
        #expect(try decode(bytes) == "Björk 夜曲 🎵\r\n")
        #expect(try decode(bytes, encoding: "GBK") == "Björk 夜曲 🎵\r\n")
    }

    @Test(arguments: ["UTF-8", "UTF-16LE", "UTF-16BE"], ["", "Hi", "Björk\n", "Снег на пристани\n", "夜の港に\n雨が降る\n"])
    func unicodeNeedsNoMark(encoding: String, text: String) throws {
        #expect(try decode(encoded(text, as: encoding)) == text)
    }

    @Test(arguments: [
        "Björk", "café", "à", "“Déjà vu” – it’s 5 € or £4…", "¿Qué? ¡Sí!", "Não há ação", "Größe ÜBER Straße", "ÉTÉ",
        "«\u{A0}Ça, c’est l’été\u{A0}»", "Þú ert þýðandi á Íslandi", "hyvää päivää", "20°C, 3 m², nº 1, ©2020 X™",
        "Œuvre", "CORAÇÃO", "Søren på ø", "Motörhead—live", "don´t", "Ré", "Él", "5 µm", "étés", "“Sí”", "“I’m",
        "[ti:Été]", "“¡Él", "jusqu’à",
    ])
    func windows1252IsReadUnasked(text: String) throws {
        #expect(try decode(encoded(text, as: "windows-1252")) == text)
    }

    @Test func bytesThatWindows1252LeavesUnassignedAreNoError() throws {
        #expect(try decode(Array("caf".utf8) + [0xE9, 0x81, 0x20, 0x81]).sanitized == "café ")
    }

    @Test(arguments: foreignTexts)
    func anotherEncodingIsNamedAndThenRead(encoding: String, text: String) throws {
        let ascii = String(repeating: "#EXTINF:-1,Plain\nhttp://radio.example/a\n", count: 150)
        for whole in [text, ascii + "#EXTINF:-1,\(text)\n" + ascii] {
            let bytes = try encoded(whole, as: encoding)
            #expect(refusal(of: bytes)?.remedy.contains("--encoding \(encoding) ") == true)
            #expect(try decode(bytes, encoding: encoding) == whole)
        }
    }

    @Test(arguments: foreignTexts.filter { $0.1.count > 12 })
    func aSentenceIsEnoughForTheFirstGuessToBeRight(encoding: String, text: String) throws {
        #expect(try refusal(of: encoded(text, as: encoding))?.reason.contains(encoding) == true)
    }

    @Test(arguments: ["Björk", "Снег на пристани", "夜の港に雨が降る", "it’s"])
    func oneDamagedByteLeavesTheRestOfUTF8Alone(text: String) throws {
        #expect(try decode(Array(text.utf8) + [0x20, 0xE9, 0x20]) == text + " \u{FFFD} ")
    }

    @Test func aStrayControlCharacterIsNotBinaryData() throws {
        #expect(try decode(Array("Tin\0 Harbour\n".utf8)) == "Tin\0 Harbour\n")
    }

    @Test(arguments: [nil, "windows-1252"])
    func binaryDataIsRefused(encoding: String?) {
        var random = SeededGenerator(seed: 1)
        for _ in 0..<50 {
            let noise = (0..<1000).map { _ in UInt8.random(in: 0...255, using: &random) }
            #expect(refusal(of: noise, encoding: encoding)?.reason == "it is not text")
        }
        #expect(refusal(of: [UInt8](repeating: 0, count: 100), encoding: encoding)?.reason == "it is not text")
    }

    @Test func bytesThatTheChosenEncodingLacksAreRefused() throws {
        #expect(try refusal(of: encoded("Кино", as: "windows-1251"), encoding: "utf8")?.kind == .invalid)
        #expect(refusal(of: [0x41, 0x82], encoding: "Shift JIS")?.kind == .invalid)
    }

    @Test(arguments: ["", "klingon", "../gbk", "utf-8,version=1"])
    func anUnknownEncodingIsAUsageError(name: String) {
        #expect(refusal(of: [0x41], encoding: name)?.kind == .usage)
    }
}
