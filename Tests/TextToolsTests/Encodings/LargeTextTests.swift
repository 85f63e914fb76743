import Testing
import TextTools

@Test func theEncodingOfALargeFileIsToldFromItsForeignLinesWhereverTheyAre() throws {
    let filler = Array(String(repeating: "http://a.example/\n", count: 70_000).utf8)
    let damaged = [0xE9, 0x0A] + filler + "Été déjà là\n".utf8
    #expect(try TextDecoding.decode(damaged, encoding: nil, name: "list").hasSuffix("Été déjà là\n"))
    let western = filler + "Caf".utf8 + [0xE9]
    #expect(try TextDecoding.decode(western, encoding: nil, name: "list").hasSuffix("Café"))
}
