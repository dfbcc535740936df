// Package settings lists what can be chosen about a model and its training.
//
// The struct [Settings] is the one list. A theory's defaults, its presets, the --set flag and a model file all use
// its JSON names, and the help, the theory's schema and the checks are all read from its tags. So to add a setting
// is to add a field.
package settings

// Settings are stored in a model. A field's tags are:
//
//	doc          what it does, for the help and the schema
//	one          the words that it takes, if not any
//	least, most  the range of a number, if not from 0 to 1e9
type Settings struct {
	// How a question is parsed and its forms are run.
	Scoring     string   `json:"scoring" one:"normalised raw" doc:"whether an instance's scores are probabilities, or raw as in the paper, with every operand of a form evaluated"`
	EagerBodies bool     `json:"eager_bodies" doc:"function bodies too evaluate every operand that can make a choice, as in the paper"`
	ParseBeam   int      `json:"parse_beam" least:"1" doc:"parses kept for a question"`
	Forms       int      `json:"forms" least:"1" doc:"logical forms run for a question"`
	FormMargin  float64  `json:"form_margin" doc:"skip forms whose log score is this far below the best that ran; 0 skips none"`
	SkipCertain bool     `json:"skip_certain_forms" doc:"forms that make no choice do not count toward forms"`
	Beam        int      `json:"beam" doc:"executions kept at each step, in training and with raw scores; 0 keeps all, and makes every answer exact"`
	Merge       int      `json:"merge" doc:"the largest graph of machine states to explore for merging, which also scales the budget for decision diagrams; 0 merges nothing"`
	Certain     float64  `json:"certain" most:"0.5" doc:"do not try values with a lower probability than this, unless an answer's margin needs them"`
	Composition bool     `json:"composition" doc:"let the parser compose as well as apply"`
	Grammar     bool     `json:"grammar" doc:"read questions with the shared English grammar, beside any written or learned entries"`
	Decline     bool     `json:"decline" doc:"skip only words that add nothing, and decline a question that cannot be read so"`
	SkipCost    float64  `json:"skip_cost" doc:"what skipping a word costs before any training"`
	Share       bool     `json:"share" doc:"add parser features that entries and forms share, and read unknown words as known ones"`
	Without     []string `json:"without" doc:"features that do not fire: instance, global, denotation, or OWNER.NAME"`

	// How the weights are trained.
	Supervision string   `json:"supervision" one:"qa qa+env qa+env+lf" doc:"the labels that training may see"`
	Given       []string `json:"given" one:"environment logical-form" doc:"labels that training takes as input"`
	Lexicon     string   `json:"lexicon" one:"auto written learned both" doc:"which lexicon to use; auto learns one if none is written, or what declared words lack"`
	Synthesize  int      `json:"synthesize" most:"1000000" doc:"questions that training writes for itself, beside the data set's; with 0, it does so only if there are none"`
	Epochs      int      `json:"epochs" doc:"passes over the questions"`
	Visits      int      `json:"visits" doc:"begin no further pass once this many questions have been studied; 0, or giving --epochs, makes every pass"`
	Held        int      `json:"held" doc:"the most questions or environments to train on all at once; more are read in parts, and 0 holds any number"`
	FitEpochs   int      `json:"fit_epochs" doc:"passes that first fit the predicates to labelled environments"`
	Batch       int      `json:"batch" least:"1" doc:"examples in each update"`
	Optimiser   string   `json:"optimiser" one:"sgd adagrad" doc:"sgd takes steps of rate/sqrt(t)"`
	Rate        float64  `json:"rate" doc:"the step size"`
	VectorRate  float64  `json:"vector_rate" doc:"with adagrad, the step size for a vector's block of weights"`
	Clip        float64  `json:"clip" doc:"the largest norm of a step with sgd, and of a gradient with adagrad; 0 does not clip"`
	L2          float64  `json:"l2" doc:"the weight of the squared-norm penalty over one epoch"`
	Average     bool     `json:"average" doc:"return the mean of the weights over all steps"`
	Standardise bool     `json:"standardise" doc:"centre and scale vectors by their training values"`
	Seed        int      `json:"seed" doc:"fixes the order of examples"`

	// How an option is chosen.
	Prior         string `json:"prior" one:"none linear lstm" doc:"the model that scores options from their text alone"`
	PriorEpochs   int    `json:"prior_epochs" doc:"passes that train it"`
	Mix           string `json:"mix" one:"learned even prior" doc:"how it joins the executions' answer: by learned weights, 50/50, or alone"`
	CountMentions bool   `json:"count_mentions" doc:"score an option by how much of the denotation it mentions, and nothing else, as in the paper"`

	// Baseline is empty for P³ itself. Package baseline has the others.
	Baseline string `json:"baseline" doc:"another model to train in place of P³, to compare with it"`
}

// Normalised reports whether scores are log probabilities.
func (s Settings) Normalised() bool { return s.Scoring == "normalised" }
