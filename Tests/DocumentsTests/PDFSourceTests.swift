import Documents
import Support
import Testing

@Test func aPasswordMakesAnotherSource() {
    #expect(PDFSource(Path("a.pdf")) != PDFSource(Path("a.pdf"), password: "x"))
}
