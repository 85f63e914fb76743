import Formats
import Testing

@Suite struct CatalogueNameTests {
    @Test(arguments: [
        "Olander, Mira, 1901-1987", "Olander, Mira, 1950-", "Olander, Mira, b. 1950", "Olander, Mira (1901-1987)",
        "Olander, M. J. (Mira Jane), 1901?-1987, author.", "Olander, Mira, approximately 1500-1560",
        "Olo, 384-322 B.C.",
        "Brandt Olander, Mira Jane, 1901–1987", "Brandt Olander, Mira J.", "Brandt Olander, Mira van",
        "Olander, Olo, Sir, active 12th century", "Olo II, King of Ulverby, 1630-1685", "Olander, Jr., Olo",
        "Mira Olander, MSc, FRCP, FNP-BC", "Mira Olander, Ph. D.", "Olander, Mira, M.D.", "Mira Olander, translator",
        "Mira Olander (editor, translator)", "Mira Olander et al.", "De la Olander, Mira Jane", "Olander & Sons",
        "Department of Rope and Tar", "Rope and Tar Society", "山田, 太郎, 1901-1987", "Mira Olander, 2019",
    ])
    func onePersonOrBodyStaysWhole(text: String) { #expect(AuthorNames.split(text) == [text]) }

    @Test(arguments: [
        (["Olander, Mira", "Brandt, Olo", "Roe, Cy"], ", "), (["Olander, Mira J.", "van Brandt, Ed"], ", "),
        (["Olander, Mira, 1901-1987", "Brandt, Olo, 1950-"], ", "), (["Olander, Mira, Jr.", "Brandt, Olo"], ", "),
        (["Mira Olander, MD, PhD", "Olo Brandt, RN"], ", "), (["Olander MJ", "Brandt O", "Roe C"], ", "),
        (["Olander, Mira", "Olo Brandt", "Cy Roe"], ", "), (["OLANDER, Mira", "ROE, Cy"], ", "),
        (["Mira Olander", "Olo Brandt III"], ", "), (["Mira Olander", "Olo Brandt, 2001-2005"], ", "),
        (["Brandt Olander, Mira Jane", "Roe, Cy"], "; "), (["Olander, Mira", "Roe, Cy"], "|"),
        (["Mira Olander", "Cy Roe"], " / "), (["Mira Olander", "Cy Roe"], " und "),
        (["Mira Olander", "Cy Roe"], " with "),
        (["Mira Olander", "Harbour Press"], " and "), (["mira", "olo", "cy", "bo"], ", "),
    ])
    func aListIsSplitBetweenPeople(names: [String], separator: String) {
        #expect(AuthorNames.split(names.joined(separator: separator)) == names)
    }

    @Test(arguments: [
        ("Olander, Brandt and Roe", ["Olander", "Brandt", "Roe"]), ("edited by Mira Olander", ["Mira Olander"]),
        ("{Rope and Tar} and Roe, Cy", ["Rope and Tar", "Roe, Cy"]),
        ("Mira (Olander; Cy Roe", ["Mira (Olander", "Cy Roe"]),
    ])
    func whatIsNoPartOfANameGoes(text: String, names: [String]) { #expect(AuthorNames.split(text) == names) }
}
